apiVersion: batch/v1
kind: Job
metadata:
  name: refit
  namespace: pricing
  annotations:
    argocd.argoproj.io/sync-options: Force=true,Replace=true
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/pricing/refit:4.2.0
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
