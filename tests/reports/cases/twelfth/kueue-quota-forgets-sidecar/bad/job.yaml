apiVersion: batch/v1
kind: Job
metadata:
  name: tagger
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
      initContainers:
        - name: proxy
          image: registry.example.com/infra/proxy:0.18.0
          restartPolicy: Always
          resources:
            limits: {cpu: 100m, memory: 64Mi}
