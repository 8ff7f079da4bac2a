apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: sweeps
  namespace: recs
spec:
  rayVersion: 2.46.0
  enableInTreeAutoscaling: true
  autoscalerOptions: {version: v1, idleTimeoutSeconds: 120}
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
          - name: head
            image: registry.example.com/ml/ray:2.46.0
            resources:
              limits: {cpu: "4", memory: 16Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 0
      minReplicas: 0
      maxReplicas: 8
      rayStartParams: {}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: worker
              image: registry.example.com/ml/ray:2.46.0
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
