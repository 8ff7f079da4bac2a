apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: scribe
  namespace: llm
spec:
  runtimeRef: {name: torch-efa}
  trainer:
    numNodes: 4
    command: [torchrun, pretrain.py]
