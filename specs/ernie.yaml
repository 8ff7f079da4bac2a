framework: paddle
image: registry.example.com/ml/ernie:3.0.0
command: python -m paddle.distributed.launch train.py
nodes: 2
machine: l4
