apiVersion: v1
kind: Service
metadata:
  name: policy
  namespace: ml
spec:
  clusterIP: None
  selector:
    batch.kubernetes.io/job-name: policy
  ports:
    - {name: torch, port: 29500}
