apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: shared
  namespace: ml
spec:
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
