apiVersion: v1
kind: Service
metadata:
  name: solver
  namespace: research
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {job-name: solver}
