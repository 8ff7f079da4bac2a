groups:
  general:
    maxReplicas: 4
  preprocess:
    maxReplicas: 8
    resources:
      limits: {cpu: "4", memory: 16Gi}
