apiVersion: v1
kind: ConfigMap
metadata:
  name: learner-peers
  namespace: rl
data:
  PEERS: learner-0.learner,learner-0-1.learner,learner-0-2.learner
