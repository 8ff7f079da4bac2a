apiVersion: v1
kind: Service
metadata:
  name: embed
  namespace: ml
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: embed
  ports:
    - {name: torch, port: 29500}
