apiVersion: v1
kind: Namespace
metadata:
  name: recs
  labels:
    istio-injection: enabled
