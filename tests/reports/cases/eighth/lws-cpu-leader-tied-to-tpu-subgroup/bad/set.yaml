apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: learner
  namespace: llm
  annotations:
    leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: cloud.google.com/gke-nodepool
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 5
    subGroupPolicy:
      subGroupSize: 2
    leaderTemplate:
      spec:
        nodeSelector:
          node.kubernetes.io/instance-type: n2-standard-16
        containers:
          - name: main
            image: registry.example.com/llm/learner:0.7.0
            command: [python, drive.py]
            resources:
              limits: {cpu: "8", memory: 32Gi}
    workerTemplate:
      spec:
        nodeSelector:
          cloud.google.com/gke-tpu-accelerator: tpu-v5p-slice
          cloud.google.com/gke-tpu-topology: 2x2x2
        containers:
          - name: main
            image: registry.example.com/llm/learner:0.7.0
            command: [python, serve_chips.py]
            resources:
              limits: {google.com/tpu: 4}
