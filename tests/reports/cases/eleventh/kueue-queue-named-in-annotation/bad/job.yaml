apiVersion: batch/v1
kind: Job
metadata:
  name: receipts
  namespace: ocr
  annotations:
    kueue.x-k8s.io/queue-name: daily
spec:
  suspend: true
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/ocr/receipts:1.4.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
