apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: clicks
  namespace: ads
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 1
  maxRetry: 3
  policies:
    - {event: PodEvicted, action: RestartJob}
  tasks:
    - name: fit
      replicas: 1
      maxRetry: 3
      policies:
        - {event: TaskCompleted, action: CompleteJob}
        - {event: PodFailed, action: RestartJob}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/ads/clicks:1.0.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
