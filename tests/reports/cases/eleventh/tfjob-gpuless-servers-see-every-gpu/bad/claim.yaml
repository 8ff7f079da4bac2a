apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: code
  namespace: rec
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared-files
  resources:
    requests: {storage: 5Gi}
