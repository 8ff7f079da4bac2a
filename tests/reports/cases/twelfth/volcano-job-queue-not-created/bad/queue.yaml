apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: pretraining
spec:
  weight: 1
