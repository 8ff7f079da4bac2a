apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: bert
  namespace: ml
spec:
  schedulerName: volcano
  queue: pretraining
  minAvailable: 1
  maxRetry: 2
  tasks:
    - name: train
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: train
              image: registry.example.com/ml/trainer:1.4.0
              command: [python, train.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
