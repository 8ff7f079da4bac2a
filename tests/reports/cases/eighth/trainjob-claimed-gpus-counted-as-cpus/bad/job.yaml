apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: lexicon
  namespace: llm
spec:
  runtimeRef: {name: torch-claimed}
  trainer:
    numNodes: 2
    command: [torchrun, pretrain.py]
