apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: rerank
  namespace: recs
spec:
  entrypoint: python fit.py
  clusterSelector:
    ray.io/cluster: shared
