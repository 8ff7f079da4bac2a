apiVersion: batch/v1
kind: Job
metadata:
  name: returns-v2
  namespace: retail
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/retail/returns:2.0.0
          command: [python, fit.py, "--data=s3://${DATA_BUCKET}/returns", "--run=returns${RUN_SUFFIX}"]
          resources:
            limits: {cpu: "8", memory: 32Gi}
