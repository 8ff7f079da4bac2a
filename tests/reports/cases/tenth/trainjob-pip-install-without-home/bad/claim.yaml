apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shared
  namespace: ml
spec:
  accessModes: [ReadWriteMany]
  storageClassName: nfs
  resources:
    requests: {storage: 500Gi}
