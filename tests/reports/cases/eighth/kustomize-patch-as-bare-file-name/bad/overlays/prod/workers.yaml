apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: ranker
  namespace: search
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 7
