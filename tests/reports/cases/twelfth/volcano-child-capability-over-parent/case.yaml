# The report covers any parent; its example uses root, whose capability is not in Git.
what: >-
  The capability of a child queue is above that of its parent. It is accepted, then the check of the hierarchy
  fails in every scheduling cycle and jobs stay Pending.
effect: hangs
targets: {volcano: "1.12"}
where: {file: queues.yaml, line: 15}
evidence: https://github.com/volcano-sh/volcano/issues/4819
confirmed: source
