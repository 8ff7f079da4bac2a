image: registry.example.com/ml/ray:2.46.0
groups:
  gpu:
    replicas: 2
    limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
    envFrom:
      - configMapRef: {name: tracking}
