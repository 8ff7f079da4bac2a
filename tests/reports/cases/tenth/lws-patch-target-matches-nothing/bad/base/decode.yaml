apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: experts-gpu-decode
  namespace: llm
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    restartPolicy: RecreateGroupOnPodRestart
    workerTemplate:
      spec:
        containers:
          - name: main
            image: registry.example.com/llm/engine:0.9.0
            command: [python, serve.py, "--leader=$(LWS_LEADER_ADDRESS)", "--nodes=$(LWS_GROUP_SIZE)", "--rank=$(LWS_WORKER_INDEX)"]
            env:
              - {name: NCCL_DEBUG, value: WARN}
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 8}
            volumeMounts:
              - {name: shm, mountPath: /dev/shm}
        volumes:
          - name: shm
            emptyDir: {medium: Memory, sizeLimit: 8Gi}
