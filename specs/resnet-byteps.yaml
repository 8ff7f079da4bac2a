framework: mxnet
byteps: true
image: registry.example.com/ml/byteps:0.2.5
command: python3 train_imagenet.py --lr $(lr) --optimizer $(optimizer)
nodes: 2
machine: l4
tune:
  maximize: accuracy
  trials: 8
  parallel: 2
  parameters:
    lr: {min: 0.01, max: 0.2}
    optimizer: [sgd, nag]
