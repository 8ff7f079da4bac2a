apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: warmup
  namespace: ml
spec:
  entrypoint: |
    python -c "
    import ray
    import trainer
    ray.init()
    for epoch in range(20):
        print(f'epoch {epoch}: loss {trainer.step()}')
    "
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: head
              image: registry.example.com/ml/ray:2.52.0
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
                image: registry.example.com/ml/ray:2.52.0
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
