apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: summariser
  namespace: ml
spec:
  runtimeRef: {name: torch-four-gpus}
  trainer:
    numNodes: 2
    command: [torchrun, train.py]
    resourcesPerNode:
      limits:
        memory: 200Gi
