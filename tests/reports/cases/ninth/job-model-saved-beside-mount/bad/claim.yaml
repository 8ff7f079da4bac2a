apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: finetune-7b
  namespace: llm
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 200Gi}
