apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: notes-sft
  namespace: ml
spec:
  runtimeRef: {name: openmpi}
  trainer:
    numNodes: 2
    command: [mpirun, python, sft.py]
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 1
