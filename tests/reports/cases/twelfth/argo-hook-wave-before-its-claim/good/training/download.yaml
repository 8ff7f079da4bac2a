apiVersion: batch/v1
kind: Job
metadata:
  name: download
  namespace: ml
  annotations:
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/sync-wave: "0"
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/ml/trainer:1.4.0
          command: [python, download.py, /data]
          resources:
            limits: {cpu: "4", memory: 16Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: corpus}
