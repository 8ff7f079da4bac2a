apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: science
spec:
  parent: root
  capability: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 8}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: speech
spec:
  parent: science
  capability: {cpu: 96, memory: 256Gi, nvidia.com/gpu: 8}
