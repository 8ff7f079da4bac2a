apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: bandwidth
  namespace: ml
spec:
  runtimeRef: {name: torch}
  trainer:
    numNodes: 2
    image: 763104351884.dkr.ecr.us-west-2.amazonaws.com/pytorch-training:2.7.1-gpu-py312-cu128-ubuntu22.04-ec2
    command: [torchrun, /shared/bandwidth.py]
    env:
      - {name: FI_PROVIDER, value: efa}
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 8
        vpc.amazonaws.com/efa: 3
