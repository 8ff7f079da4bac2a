apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: context
  namespace: llm
spec:
  runtimeRef: {name: torch-shared}
  trainer:
    numNodes: 2
    args: [/mnt/shared/src/train.py, --seq-len, "4096"]
