apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
          - name: head
            image: {{ .Values.image }}
            resources:
              limits: {cpu: "4", memory: 16Gi}
  {{- if .Values.extraGroups }}
  workerGroupSpecs:
    {{- range $name, $group := .Values.extraGroups }}
    - groupName: {{ $name }}
      replicas: {{ $group.replicas }}
      minReplicas: {{ $group.replicas }}
      maxReplicas: {{ $group.replicas }}
      rayStartParams: {}
      template:
        spec:
          {{- if .Values.spread.enabled }}
          topologySpreadConstraints: {{- toYaml $group.spread | nindent 12 }}
          {{- end }}
          containers:
            - name: worker
              image: {{ $.Values.image }}
              resources: {{- toYaml $group.resources | nindent 16 }}
    {{- end }}
  {{- end }}
