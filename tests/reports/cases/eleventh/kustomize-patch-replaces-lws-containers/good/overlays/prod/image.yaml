- op: replace
  path: /spec/leaderWorkerTemplate/workerTemplate/spec/containers/0/image
  value: registry.example.com/rl/learner:0.9.0
