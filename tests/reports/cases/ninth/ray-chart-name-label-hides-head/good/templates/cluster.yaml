apiVersion: ray.io/v1alpha1
kind: RayCluster
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  headGroupSpec:
    serviceType: ClusterIP
    rayStartParams:
      block: "true"
      dashboard-host: 0.0.0.0
    template:
      metadata:
        labels:
          app.kubernetes.io/name: {{ .Values.nameOverride | default .Chart.Name }}
          app.kubernetes.io/instance: {{ .Release.Name }}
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
        block: "true"
      template:
        spec:
          containers:
            - name: worker
              image: {{ .Values.image }}
              resources:
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
