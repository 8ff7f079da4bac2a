apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: policy
  namespace: research
  labels:
    ray.io/scheduler-name: volcano
    volcano.sh/queue-name: research
spec:
  entrypoint: python fit.py
  shutdownAfterJobFinishes: true
  rayClusterSpec:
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
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: registry.example.com/ml/ray:2.46.0
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
