apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: cross-node-check
  namespace: platform
spec:
  runtimeRef: {name: torch-spread}
  trainer:
    numNodes: 2
    numProcPerNode: 1
    command: [torchrun, allreduce.py, --backend=gloo]
    resourcesPerNode:
      limits: {cpu: 2, memory: 16Gi}
