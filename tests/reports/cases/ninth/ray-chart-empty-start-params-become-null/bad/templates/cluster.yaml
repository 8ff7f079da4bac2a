apiVersion: ray.io/v1alpha1
kind: RayCluster
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  headGroupSpec:
    serviceType: ClusterIP
    rayStartParams:
      dashboard-host: 0.0.0.0
    template:
      spec:
        containers:
          - name: head
            image: {{ .Values.image }}
            ports:
              - {name: gcs, containerPort: 6379}
              - {name: dashboard, containerPort: 8265}
              - {name: client, containerPort: 10001}
            resources:
              limits: {cpu: "2", memory: 16Gi}
  workerGroupSpecs:
    - groupName: fit
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      rayStartParams:
        {{- range $key, $value := .Values.worker.rayStartParams }}
        {{ $key }}: {{ $value | quote }}
        {{- end }}
      template:
        spec:
          containers:
            - name: worker
              image: {{ .Values.image }}
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
