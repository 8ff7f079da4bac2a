apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shared
  namespace: ml
spec:
  accessModes: [ReadWriteMany]
  storageClassName: fsx
  resources:
    requests: {storage: 500Gi}
