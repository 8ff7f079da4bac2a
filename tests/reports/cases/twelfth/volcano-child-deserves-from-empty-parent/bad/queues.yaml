apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: product
spec:
  parent: root
  reclaimable: true
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: search
spec:
  parent: product
  deserved: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 2}
