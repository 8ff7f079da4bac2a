image: registry.example.com/ml/trainer:1.4.0
tolerations:
  - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
