framework: pytorch
backend: trainer
image: registry.example.com/ml/llama:0.6.0
command: torchrun sft.py --out /ckpt/$(RUN_NAME)
nodes: 1
machine: l4
mounts: {/ckpt: checkpoints}
timeout: 2d
environments:
  dev:
  prod: {nodes: 4, machine: h100x8}
