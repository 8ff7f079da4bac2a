apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: work
  namespace: llm
spec:
  accessModes: [ReadWriteMany]
  storageClassName: nfs-csi
  resources:
    requests: {storage: 200Gi}
