apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: retriever
  namespace: search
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
              image: registry.example.com/ml/ray:2.41.0
              resources:
                limits: {cpu: "8", memory: 32Gi}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 2
        minReplicas: 2
        maxReplicas: 2
        numOfHosts: 1
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: registry.example.com/ml/ray:2.41.0
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 4}
