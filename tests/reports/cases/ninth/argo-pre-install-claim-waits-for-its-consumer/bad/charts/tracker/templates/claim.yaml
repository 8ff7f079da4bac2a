apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: checkpoints
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: {{ .Values.storageClass }}
  resources:
    requests: {storage: 200Gi}
