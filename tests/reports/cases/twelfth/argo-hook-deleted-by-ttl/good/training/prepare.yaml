apiVersion: batch/v1
kind: Job
metadata:
  name: prepare
  namespace: ml
  annotations:
    argocd.argoproj.io/hook: PreSync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example.com/ml/trainer:1.4.0
          command: [python, prepare.py]
          resources:
            limits: {cpu: "4", memory: 16Gi}
