apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: lora-check
  namespace: llm
spec:
  runtimeRef: {name: torch-cuda}
  trainer:
    numNodes: 1
    numProcPerNode: 1
    command: [torchrun, lora.py, --device=cuda, --backend=nccl]
    resourcesPerNode:
      limits:
        cpu: 4
        memory: 16Gi
        nvidia.com/gpu: 1
