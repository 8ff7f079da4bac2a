apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: product
spec:
  parent: root
  reclaimable: true
  deserved: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: search
spec:
  parent: product
  deserved: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 2}
