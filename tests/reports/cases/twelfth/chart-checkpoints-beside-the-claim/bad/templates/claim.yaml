apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: embedder-state
  namespace: ml
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 100Gi}
