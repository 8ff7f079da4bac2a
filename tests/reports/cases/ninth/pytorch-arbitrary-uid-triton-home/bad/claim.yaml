apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: gptq-work
  namespace: llm
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 200Gi}
