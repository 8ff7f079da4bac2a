apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: resnet-checkpoints
  namespace: vision
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 200Gi}
