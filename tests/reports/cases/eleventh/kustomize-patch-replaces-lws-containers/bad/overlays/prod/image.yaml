apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: learner
  namespace: rl
spec:
  leaderWorkerTemplate:
    workerTemplate:
      spec:
        containers:
          - name: main
            image: registry.example.com/rl/learner:0.9.0
