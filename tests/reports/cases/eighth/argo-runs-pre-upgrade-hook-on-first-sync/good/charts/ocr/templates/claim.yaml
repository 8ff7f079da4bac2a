apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ .Release.Name }}-runs
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared-files
  resources:
    requests: {storage: 200Gi}
