apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: actors
  namespace: llm
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 3
    subGroupPolicy:
      subGroupSize: 1
    workerTemplate:
      spec:
        nodeSelector:
          cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice
          cloud.google.com/gke-tpu-topology: 2x2
        containers:
          - name: main
            image: registry.example.com/llm/actor:0.3.0
            command: [python, rollout.py]
            resources:
              limits: {google.com/tpu: 4}
