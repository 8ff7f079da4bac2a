apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: captions
  namespace: ml
spec:
  runtimeRef: {name: torch}
  trainer:
    numNodes: 2
    numProcPerNode: 4
    command: [torchrun, caption.py]
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 4
