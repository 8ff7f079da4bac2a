apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      metadata:
        labels:
          app.kubernetes.io/name: {{ .Values.appName }}
          app.kubernetes.io/instance: {{ .Release.Name }}
      spec:
        containers:
          - name: head
            image: registry.example.com/ml/ray:2.8.0
            resources:
              limits: {cpu: "8", memory: 32Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: worker
              image: registry.example.com/ml/ray:2.8.0
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
