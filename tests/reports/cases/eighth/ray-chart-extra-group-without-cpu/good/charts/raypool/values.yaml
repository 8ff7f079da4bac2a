image: registry.example.com/ml/ray:2.51.1
groups:
  general:
    maxReplicas: 2
    resources:
      limits: {cpu: "8", memory: 32Gi}
