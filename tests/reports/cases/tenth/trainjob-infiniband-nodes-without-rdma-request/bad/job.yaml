apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: speech
  namespace: ml
spec:
  runtimeRef: {name: torch-h100}
  trainer:
    numNodes: 4
    command: [torchrun, speech.py]
