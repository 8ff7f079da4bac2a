framework: horovod
backend: volcano
image: registry.example.com/ml/segmenter:0.28.1
command: python train.py --epochs 90
env: {NCCL_DEBUG: WARN}
nodes: 2
machine: l4
environments:
  dev:
  prod: {nodes: 4, machine: h100x8, queue: research}
