apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shared
  namespace: bio
spec:
  accessModes: [ReadWriteMany]
  storageClassName: lustre
  resources:
    requests: {storage: 1200Gi}
