apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: forecaster
  namespace: ml
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 200Gi}
