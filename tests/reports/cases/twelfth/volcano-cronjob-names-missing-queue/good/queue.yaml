apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: nightly-training
spec:
  weight: 1
