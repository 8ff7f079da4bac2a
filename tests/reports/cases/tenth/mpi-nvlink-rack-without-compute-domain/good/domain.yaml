apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata:
  name: allreduce
  namespace: ml
spec:
  numNodes: 2
  channel:
    resourceClaimTemplate: {name: allreduce-channel}
