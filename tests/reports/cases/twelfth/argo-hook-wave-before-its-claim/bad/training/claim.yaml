apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: corpus
  namespace: ml
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared-nfs
  resources:
    requests: {storage: 200Gi}
