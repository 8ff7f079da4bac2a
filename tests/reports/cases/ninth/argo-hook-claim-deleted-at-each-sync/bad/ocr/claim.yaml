apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: checkpoints
  annotations:
    argocd.argoproj.io/hook: PreSync
    argocd.argoproj.io/sync-wave: "-5"
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: standard
  resources:
    requests: {storage: 200Gi}
