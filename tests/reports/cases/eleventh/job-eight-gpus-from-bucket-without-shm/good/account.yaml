apiVersion: v1
kind: ServiceAccount
metadata:
  name: bucket-user
  namespace: vision
