apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: digits
  namespace: vision
spec:
  runtimeRef: {name: torch-small}
  trainer: {numNodes: 2}
