apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: lora
  namespace: ml
spec:
  runtimeRef: {name: torch}
  trainer:
    numNodes: 2
    command:
      - bash
      - -c
      - |
        set -e
        python -m pip install --target=/tmp/lib einops==0.8.1
        export PYTHONPATH=/tmp/lib
        exec torchrun /shared/lora.py
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 1
