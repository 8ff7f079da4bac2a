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
    volumeHandle: example-vision
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: runs
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 500Gi}
  storageClassName: bucket
  mountOptions: [implicit-dirs, only-dir=runs]
  csi:
    driver: gcsfuse.csi.storage.gke.io
    volumeHandle: example-vision:runs
