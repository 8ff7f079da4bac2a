apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata:
  name: policy
  namespace: llm
spec:
  schedulerName: volcano
  maxRetry: 2
  minAvailable: 6
  plugins:
    pytorch: [--master=master, --worker=worker, --port=23456]
  policies:
    - {event: PodFailed, action: RestartJob}
  tasks:
    - name: master
      replicas: 1
      policies:
        - {event: TaskCompleted, action: CompleteJob}
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/llm/policy:0.8.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    - name: worker
      replicas: 3
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/llm/policy:0.8.0
              command: [python, fit.py]
              resources:
                limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
              volumeMounts:
                - {name: shm, mountPath: /dev/shm}
          volumes:
            - name: shm
              emptyDir: {medium: Memory, sizeLimit: 8Gi}
    - name: scorer
      replicas: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: main
              image: registry.example.com/llm/scorer:0.3.0
              command: [python, score_server.py]
              resources:
                limits: {cpu: "8", memory: 32Gi}
