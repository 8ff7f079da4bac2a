apiVersion: v1
kind: Namespace
metadata:
  name: serving
  labels:
    istio-injection: enabled
