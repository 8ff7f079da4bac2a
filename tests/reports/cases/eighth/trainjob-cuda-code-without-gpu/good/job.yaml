apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: adapter
  namespace: llm
spec:
  runtimeRef: {name: torch-cuda}
  trainer:
    numNodes: 1
    numProcPerNode: 1
    command: [torchrun, lora.py, --device=cuda]
    resourcesPerNode:
      limits:
        cpu: 4
        memory: 32Gi
        nvidia.com/gpu: 1
