apiVersion: ray.io/v1alpha1
kind: RayJob
metadata:
  name: bandit
  namespace: ads
spec:
  entrypoint: python -m ads.bandit
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    rayVersion: "2.0.0"
    headGroupSpec:
      serviceType: ClusterIP
      replicas: 1
      rayStartParams:
        block: "true"
        dashboard-host: 0.0.0.0
        object-store-memory: "12000000000"
      template:
        spec:
          containers:
            - name: ray-head
              image: registry.example.com/ads/ray:2.0.0
              ports:
                - {name: gcs, containerPort: 6379}
                - {name: dashboard, containerPort: 8265}
                - {name: client, containerPort: 10001}
              resources:
                requests: {cpu: "4", memory: 8Gi}
                limits: {cpu: "4", memory: 8Gi}
