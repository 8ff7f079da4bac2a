apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: checkpoints
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: {{ .Values.storageClass }}
  resources:
    requests: {storage: 200Gi}
