image: registry.example.com/speech/asr:2.1.0
extraEnv:
  - {name: NCCL_DEBUG, value: WARN}
worker:
  replicas: 3
  extraEnv:
    - {name: PREFETCH_SHARDS, value: "16"}
