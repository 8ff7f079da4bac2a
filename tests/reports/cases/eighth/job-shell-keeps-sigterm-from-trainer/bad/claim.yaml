apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: forecast-state
  namespace: series
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared-files
  resources:
    requests: {storage: 500Gi}
