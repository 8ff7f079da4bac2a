apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: bandwidth
  namespace: ml
spec:
  runtimeRef: {name: torch}
  trainer:
    numNodes: 2
    image: pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime
    command: [torchrun, /shared/bandwidth.py]
    env:
      - {name: FI_PROVIDER, value: efa}
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 8
        vpc.amazonaws.com/efa: 3
