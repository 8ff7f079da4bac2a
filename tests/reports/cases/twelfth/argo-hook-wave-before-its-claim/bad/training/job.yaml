apiVersion: batch/v1
kind: Job
metadata:
  name: finetune
  namespace: ml
  annotations:
    argocd.argoproj.io/sync-wave: "1"
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/ml/trainer:1.4.0
          command: [python, train.py, --data=/data]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: corpus}
