apiVersion: v1
kind: Namespace
metadata:
  name: ml
  labels:
    katib.kubeflow.org/metrics-collector-injection: enabled
