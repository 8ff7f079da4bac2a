apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: ensemble
  namespace: research
spec:
  schedulerName: volcano
  minAvailable: 4
  maxRetry: 3
  plugins:
    env: []
  tasks:
    - name: member
      replicas: 4
      policies:
        - {event: PodEvicted, action: RestartJob}
        - {event: PodFailed, action: RestartJob}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/ml/ensemble:3.0.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi}
