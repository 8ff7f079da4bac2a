apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: bucket
  namespace: genomics
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  target: {name: bucket}
  dataFrom:
    - extract: {key: genomics/bucket}
