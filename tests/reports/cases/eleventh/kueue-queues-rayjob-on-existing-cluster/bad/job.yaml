apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: demand
  namespace: shop
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  entrypoint: python -m shop.fit
  clusterSelector:
    ray.io/cluster: shared
