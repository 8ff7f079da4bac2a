framework: jax
backend: trainer
image: registry.example.com/ml/diffusion:0.4.35
command: python train.py
nodes: 2
machine: l4
