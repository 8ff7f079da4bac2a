apiVersion: v1
kind: PersistentVolume
metadata:
  name: data
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 500Gi}
  storageClassName: bucket
  mountOptions: [implicit-dirs, only-dir=data]
  csi:
    driver: gcsfuse.csi.storage.gke.io
    volumeHandle: example-corpus
---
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
