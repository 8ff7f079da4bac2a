# Transposed: the reporter's NCCL benchmark ran in bare pods.
what: >-
  The pods select a label that the GPU Operator adds only to running nodes; no NodePool declares it, so
  Karpenter launches nothing and they stay Pending.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 16}
evidence: a public commit in a personal repo
confirmed: report
