apiVersion: v1
kind: ConfigMap
metadata:
  name: learner-peers
  namespace: rl
data:
  PEERS: learner-0.learner,learner-1.learner,learner-2.learner
