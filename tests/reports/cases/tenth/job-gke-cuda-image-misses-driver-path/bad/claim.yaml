apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: work
  namespace: ml
spec:
  accessModes: [ReadWriteMany]
  storageClassName: standard-rwx
  resources:
    requests: {storage: 1Ti}
