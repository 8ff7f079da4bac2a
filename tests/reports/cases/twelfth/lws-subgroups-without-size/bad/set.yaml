apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: policy-learner
  namespace: ml
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 4
    subGroupPolicy:
      subGroupPolicyType: LeaderWorker
    restartPolicy: RecreateGroupOnPodRestart
    workerTemplate:
      spec:
        containers:
          - name: train
            image: registry.example.com/ml/trainer:1.4.0
            command: [torchrun]
            args:
              - --nnodes=4
              - --nproc-per-node=1
              - --node-rank=$(LWS_WORKER_INDEX)
              - --master-addr=$(LWS_LEADER_ADDRESS)
              - --master-port=29500
              - train_from_stream.py
            resources:
              limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
            volumeMounts:
              - {name: shm, mountPath: /dev/shm}
        volumes:
          - name: shm
            emptyDir: {medium: Memory}
