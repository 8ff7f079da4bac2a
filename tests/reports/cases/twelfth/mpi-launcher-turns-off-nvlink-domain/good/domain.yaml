apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata:
  name: moe
  namespace: ml
spec:
  numNodes: 2
  channel:
    resourceClaimTemplate:
      name: moe-channel
