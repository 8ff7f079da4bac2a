apiVersion: v1
kind: ConfigMap
metadata:
  name: code
  namespace: ml
data:
  fit.py: |
    import ray
    import trainer
    ray.init()
    trainer.fit()
