apiVersion: batch/v1
kind: Job
metadata:
  name: scorecard
  namespace: risk
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  suspend: true
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/risk/scorecard:3.1.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
