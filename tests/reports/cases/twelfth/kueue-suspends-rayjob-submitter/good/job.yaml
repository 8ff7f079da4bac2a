apiVersion: ray.io/v1alpha1
kind: RayJob
metadata:
  name: forecast
  namespace: ml
  labels:
    kueue.x-k8s.io/queue-name: training
spec:
  entrypoint: python train.py
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: head
              image: registry.example.com/ml/ray:2.9.0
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
                image: registry.example.com/ml/ray:2.9.0
                resources:
                  limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
