image: registry.example.com/llm/granite:1.0.0
workers: 3
ncclConfigMap: nccl-settings
envFrom:
  - configMapRef: {name: run-settings}
