apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: gpu-g5
spec:
  template:
    metadata:
      labels:
        node-role: gpu-g5
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: gpu}
      requirements:
        - {key: node.kubernetes.io/instance-type, operator: In, values: [g5.12xlarge]}
  disruption: {consolidationPolicy: WhenEmpty, consolidateAfter: 5m}
