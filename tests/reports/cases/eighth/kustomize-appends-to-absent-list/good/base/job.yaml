apiVersion: batch/v1
kind: Job
metadata:
  name: demand
  namespace: retail
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/retail/demand:3.1.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
