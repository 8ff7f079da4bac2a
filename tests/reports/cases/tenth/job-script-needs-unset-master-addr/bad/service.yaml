apiVersion: v1
kind: Service
metadata:
  name: adapter
  namespace: ml
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    batch.kubernetes.io/job-name: adapter
  ports:
    - {name: torch, port: 29500}
