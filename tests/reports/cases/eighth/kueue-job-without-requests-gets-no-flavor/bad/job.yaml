apiVersion: batch/v1
kind: Job
metadata:
  name: diarize
  namespace: audio
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/audio/diarize:1.2.0
          command: [python, fit.py]
