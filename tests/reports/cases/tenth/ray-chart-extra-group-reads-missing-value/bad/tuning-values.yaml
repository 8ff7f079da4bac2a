extraGroups:
  gpu:
    replicas: 2
    resources:
      limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
