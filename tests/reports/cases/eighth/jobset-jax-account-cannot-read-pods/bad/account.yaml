apiVersion: v1
kind: ServiceAccount
metadata:
  name: trainer
  namespace: physics
