what: >-
  Each pod asks for all 8 CPUs and 32Gi of a g5.2xlarge, more than the node has left after its reserves, so the
  pods stay Pending.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 22}
evidence: a public commit in a personal repo
confirmed: report
