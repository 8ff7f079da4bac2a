apiVersion: batch/v1
kind: Job
metadata:
  name: seeds
  namespace: ml
  labels:
    kueue.x-k8s.io/queue-name: training
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "2"
spec:
  suspend: true
  completionMode: Indexed
  completions: 6
  parallelism: 6
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/ml/trainer:1.4.0
          command: [python, train_one_seed.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
