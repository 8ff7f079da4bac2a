apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: pretrain
  namespace: llm
spec:
  runtimeRef: {name: torch-preflight}
  trainer:
    numNodes: 4
    command: [torchrun, pretrain.py]
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 8
