apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: edges
  namespace: vision
spec:
  schedulerName: volcano
  maxRetry: 2
  queue: vision
  minAvailable: 1
  tasks:
    - name: fit
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/vision/edges:1.0.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi}
