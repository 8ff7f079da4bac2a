apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: samplers
  namespace: llm
  labels:
    kueue.x-k8s.io/queue-name: daily
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 3
    workerTemplate:
      metadata:
        labels:
          app: samplers
          kueue.x-k8s.io/queue-name: daily
      spec:
        containers:
          - name: main
            image: registry.example.com/llm/sampler:0.9.0
            command: [python, sample.py]
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
            volumeMounts:
              - {name: shm, mountPath: /dev/shm}
        volumes:
          - name: shm
            emptyDir: {medium: Memory, sizeLimit: 8Gi}
