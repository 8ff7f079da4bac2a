apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  weight: 2
  capability: {cpu: "64", memory: 256Gi, nvidia.com/gpu: 8}
