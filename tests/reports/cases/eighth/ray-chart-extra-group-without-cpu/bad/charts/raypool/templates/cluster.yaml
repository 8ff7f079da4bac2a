apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  rayVersion: 2.51.1
  enableInTreeAutoscaling: true
  autoscalerOptions: {version: v2}
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        restartPolicy: Never
        containers:
          - name: head
            image: {{ .Values.image }}
            resources:
              limits: {cpu: "4", memory: 16Gi}
  workerGroupSpecs:
    {{- range $name, $group := .Values.groups }}
    - groupName: {{ $name }}
      replicas: 0
      minReplicas: 0
      maxReplicas: {{ $group.maxReplicas }}
      rayStartParams: {}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: worker
              image: {{ $.Values.image }}
              {{- with $group.resources }}
              resources:
                {{- toYaml . | nindent 16 }}
              {{- end }}
    {{- end }}
