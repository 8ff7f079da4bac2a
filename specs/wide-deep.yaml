framework: tensorflow
image: registry.example.com/ml/wide-deep:2.1.0
command: python train.py --model-dir /ckpt/$(RUN_NAME)
workers: 2
ps_replicas: 1
chief_replicas: 1
cpu: 4
memory: 16Gi
mounts: {/ckpt: checkpoints}
environments:
  dev:
  prod: {workers: 8, ps_replicas: 2}
