apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: learner
  namespace: rl
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    restartPolicy: RecreateGroupOnPodRestart
    workerTemplate:
      spec:
        containers:
          - name: main
            image: registry.example.com/rl/learner:0.8.0
            command: [bash, -c]
            args:
              - exec torchrun --nnodes=$LWS_GROUP_SIZE --nproc-per-node=1 --node-rank=$LWS_WORKER_INDEX --master-addr=$LWS_LEADER_ADDRESS --master-port=29500 learner.py --control-backend=gloo
            env:
              - {name: NCCL_SOCKET_IFNAME, value: "^lo,docker"}
              - {name: GLOO_SOCKET_IFNAME, value: "eth0"}
            resources:
              limits: {cpu: "8", memory: 64Gi, nvidia.com/gpu: 1}
            volumeMounts:
              - {name: shm, mountPath: /dev/shm}
        volumes:
          - name: shm
            emptyDir: {medium: Memory, sizeLimit: 16Gi}
