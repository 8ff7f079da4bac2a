framework: mxnet
image: registry.example.com/ml/resnet:1.9.1
command: python train_imagenet.py --kv-store dist_device_sync
nodes: 2
machine: l4
