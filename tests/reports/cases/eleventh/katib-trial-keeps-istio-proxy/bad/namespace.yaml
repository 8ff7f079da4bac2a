apiVersion: v1
kind: Namespace
metadata:
  name: speech
  labels:
    istio-injection: enabled
    katib.kubeflow.org/metrics-collector-injection: enabled
