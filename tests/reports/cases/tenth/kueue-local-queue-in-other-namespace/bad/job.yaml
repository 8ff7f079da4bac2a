apiVersion: batch/v1
kind: Job
metadata:
  name: lexicon
  namespace: speech
  labels:
    kueue.x-k8s.io/queue-name: main
spec:
  suspend: true
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/speech/lexicon:0.9.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
