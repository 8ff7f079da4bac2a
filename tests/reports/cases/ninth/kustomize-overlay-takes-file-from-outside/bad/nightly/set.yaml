apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: rollout-nightly
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    restartPolicy: RecreateGroupOnPodRestart
    workerTemplate:
      spec:
        serviceAccountName: rollout
        containers:
          - name: main
            image: registry.example.com/llm/rollout:0.8.0
            command: [bash, -c]
            args:
              - |
                exec torchrun --nnodes="$LWS_GROUP_SIZE" --node-rank="$LWS_WORKER_INDEX" --nproc-per-node=1 \
                  --master-addr="$LWS_LEADER_ADDRESS" --master-port=29500 rollout.py
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
            volumeMounts:
              - {name: shm, mountPath: /dev/shm}
        volumes:
          - name: shm
            emptyDir: {medium: Memory, sizeLimit: 8Gi}
