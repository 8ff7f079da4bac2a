apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: tiles
  namespace: ml
spec:
  runtimeRef: {name: torch}
  trainer:
    numNodes: 2
    command: [torchrun, tiles.py]
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 4
