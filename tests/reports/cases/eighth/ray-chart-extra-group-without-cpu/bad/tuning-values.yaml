groups:
  general:
    maxReplicas: 4
  preprocess:
    maxReplicas: 8
