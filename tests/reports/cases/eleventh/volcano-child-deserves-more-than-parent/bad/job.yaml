apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: folding
  namespace: bio
spec:
  schedulerName: volcano
  queue: proteins
  minAvailable: 1
  maxRetry: 2
  tasks:
    - name: fit
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/bio/folding:1.0.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi}
