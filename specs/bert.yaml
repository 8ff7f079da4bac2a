framework: pytorch
image: registry.example.com/ml/bert:1.4.2
command: torchrun train.py --out /ckpt/$(RUN_NAME)
nodes: 2
machine: l4
env: {LR: 1e-4, SNAPSHOT: 2024-06-01}
secrets: [tracking]
mounts: {/ckpt: checkpoints}
timeout: 12h
environments:
  dev: {image: "registry.example.com/ml/bert:1.5.0-rc2"}
  prod: {nodes: 8, machine: h100x8, queue: research}
