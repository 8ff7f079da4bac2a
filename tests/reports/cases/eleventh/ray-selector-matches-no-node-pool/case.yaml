# Transposed: the reporter's workload was a RayService.
what: >-
  The workers select a label that none of the repo's Karpenter node pools sets, so no node is made and they stay
  Pending.
effect: hangs
where: {file: cluster.yaml, line: 24}
evidence: https://github.com/awslabs/ai-on-eks/pull/112
confirmed: report
