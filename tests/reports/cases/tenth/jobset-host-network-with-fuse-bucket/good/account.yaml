apiVersion: v1
kind: ServiceAccount
metadata:
  name: trainer
  namespace: ml
  annotations:
    iam.gke.io/gcp-service-account: trainer@example-project.iam.gserviceaccount.com
