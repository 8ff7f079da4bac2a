apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: rerank
  namespace: recs
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  entrypoint: python fit.py
  clusterSelector:
    ray.io/cluster: shared
