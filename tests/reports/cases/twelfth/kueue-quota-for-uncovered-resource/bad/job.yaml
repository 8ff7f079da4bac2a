apiVersion: batch/v1
kind: Job
metadata:
  name: segmenter
  namespace: ml
  labels:
    kueue.x-k8s.io/queue-name: training
spec:
  suspend: true
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/ml/trainer:1.4.0
          command: [python, train.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
