apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: ml
spec:
  accessModes: [ReadWriteMany]
  storageClassName: bucket
  volumeName: data
  resources:
    requests: {storage: 500Gi}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: runs
  namespace: ml
spec:
  accessModes: [ReadWriteMany]
  storageClassName: bucket
  volumeName: runs
  resources:
    requests: {storage: 500Gi}
