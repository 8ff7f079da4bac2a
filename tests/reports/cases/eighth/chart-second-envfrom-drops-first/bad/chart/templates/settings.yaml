apiVersion: v1
kind: ConfigMap
metadata:
  name: nccl-settings
data:
  NCCL_DEBUG: WARN
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: run-settings
data:
  LEARNING_RATE: "0.00002"
