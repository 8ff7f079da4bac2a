apiVersion: v1
kind: ConfigMap
metadata:
  name: refit
data:
  EPOCHS: "4"
