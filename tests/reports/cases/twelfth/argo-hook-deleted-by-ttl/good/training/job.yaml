apiVersion: batch/v1
kind: Job
metadata:
  name: classifier
  namespace: ml
spec:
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
