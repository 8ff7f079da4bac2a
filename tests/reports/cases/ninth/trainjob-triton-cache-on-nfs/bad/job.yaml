apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: adapter
  namespace: llm
spec:
  runtimeRef: {name: torch-shared, kind: TrainingRuntime}
  trainer:
    numNodes: 2
    command: [torchrun, sft.py, --output=/work/adapter]
    env:
      - {name: TRITON_CACHE_DIR, value: /work/.triton}
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 2
