apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: backfill
  namespace: ads
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 1
  maxRetry: 3
  priorityClassName: routine
  policies:
    - {event: PodEvicted, action: RestartJob}
    - {event: PodFailed, action: RestartJob}
  tasks:
    - name: fit
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          priorityClassName: routine
          containers:
            - name: main
              image: registry.example.com/ads/backfill:1.0.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
