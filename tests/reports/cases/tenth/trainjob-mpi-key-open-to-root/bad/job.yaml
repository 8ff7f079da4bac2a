apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: denoise
  namespace: ml
spec:
  runtimeRef: {name: openmpi}
  trainer:
    numNodes: 2
    command: [mpirun, --allow-run-as-root, python, denoise.py]
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 1
