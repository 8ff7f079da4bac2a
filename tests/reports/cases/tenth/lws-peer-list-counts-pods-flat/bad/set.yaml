apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: learner
  namespace: rl
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 3
    restartPolicy: RecreateGroupOnPodRestart
    workerTemplate:
      spec:
        containers:
          - name: main
            image: registry.example.com/rl/learner:0.4.0
            command: [python, learn.py, "--peers=$(PEERS)", "--rank=$(LWS_WORKER_INDEX)"]
            envFrom:
              - configMapRef: {name: learner-peers}
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
            volumeMounts:
              - {name: shm, mountPath: /dev/shm}
        volumes:
          - name: shm
            emptyDir: {medium: Memory, sizeLimit: 8Gi}
