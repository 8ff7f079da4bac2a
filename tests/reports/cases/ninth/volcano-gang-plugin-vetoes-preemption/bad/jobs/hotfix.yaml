apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: hotfix
  namespace: ads
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 1
  maxRetry: 3
  priorityClassName: urgent
  policies:
    - {event: PodEvicted, action: RestartJob}
    - {event: PodFailed, action: RestartJob}
  tasks:
    - name: fit
      replicas: 1
      template:
        spec:
          restartPolicy: Never
          priorityClassName: urgent
          containers:
            - name: main
              image: registry.example.com/ads/hotfix:1.0.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
