apiVersion: v1
kind: Service
metadata:
  name: embed
  namespace: ml
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    workload.example.com/wrapper: embed
  ports:
    - {name: torch, port: 29500}
