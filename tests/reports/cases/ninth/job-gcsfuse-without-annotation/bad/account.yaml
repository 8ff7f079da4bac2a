apiVersion: v1
kind: ServiceAccount
metadata:
  name: tuner
  namespace: llm
