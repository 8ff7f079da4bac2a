apiVersion: batch/v1
kind: Job
metadata:
  name: stock-v4
  namespace: retail
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/retail/stock:4.0.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
