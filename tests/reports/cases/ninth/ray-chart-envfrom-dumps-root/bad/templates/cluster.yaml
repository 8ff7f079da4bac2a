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
              limits: {cpu: "2", memory: 16Gi}
  workerGroupSpecs:
    {{- range $name, $group := .Values.groups }}
    - groupName: {{ $name }}
      replicas: {{ $group.replicas }}
      minReplicas: {{ $group.replicas }}
      maxReplicas: {{ $group.replicas }}
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: worker
              image: {{ $.Values.image }}
              {{- with $group.envFrom }}
              envFrom: {{- toYaml $ | nindent 16 }}
              {{- end }}
              resources:
                limits: {{- toYaml $group.limits | nindent 18 }}
    {{- end }}
