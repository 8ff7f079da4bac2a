apiVersion: kubeflow.org/v1
kind: Profile
metadata:
  name: genomics
spec:
  owner: {kind: User, name: lead@example.com}
