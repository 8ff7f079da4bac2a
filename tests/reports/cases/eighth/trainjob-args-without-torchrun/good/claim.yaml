apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shared
  namespace: llm
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared-files
  resources:
    requests: {storage: 500Gi}
