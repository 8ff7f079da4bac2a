apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: nightly
  namespace: ml
spec:
  runtimeRef: {name: torch-nightly}
  trainer:
    numNodes: 2
