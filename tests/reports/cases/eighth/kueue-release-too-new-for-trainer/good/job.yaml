apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: detector
  namespace: vision
spec:
  runtimeRef: {name: torch-distributed}
  trainer:
    image: registry.example.com/vision/detector:4.0.0
    command: [torchrun, fit.py]
    numNodes: 1
    numProcPerNode: 1
    resourcesPerNode:
      requests: {cpu: "12", memory: 24Gi}
      limits: {cpu: "12", memory: 24Gi}
