apiVersion: batch/v1
kind: Job
metadata:
  name: topics
  namespace: nlp
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/nlp/topics:1.1.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
