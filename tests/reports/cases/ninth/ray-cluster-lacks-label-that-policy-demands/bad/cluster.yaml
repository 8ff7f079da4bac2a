apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: cards
  namespace: fraud
spec:
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
          - name: head
            image: registry.example.com/ml/ray:2.46.0
            resources:
              limits: {cpu: "2", memory: 16Gi}
  workerGroupSpecs:
    - groupName: fit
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
                limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
