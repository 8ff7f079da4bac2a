apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: vision-batch
spec:
  weight: 3
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: vision-dev
spec:
  weight: 1
