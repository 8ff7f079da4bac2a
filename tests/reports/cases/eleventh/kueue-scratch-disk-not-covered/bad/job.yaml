apiVersion: batch/v1
kind: Job
metadata:
  name: scenes
  namespace: video
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/video/scenes:1.1.0
          command: [python, fit.py]
          resources:
            requests: {cpu: "8", memory: 32Gi, ephemeral-storage: 80Gi}
            limits: {memory: 32Gi}
