apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: returns
  namespace: shop
spec:
  entrypoint: python -m shop.fit
  clusterSelector:
    ray.io/cluster: shared
