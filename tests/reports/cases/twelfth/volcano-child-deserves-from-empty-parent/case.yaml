what: >-
  The child queue sets deserved resources and its parent sets none, which the webhook reads as zero, so the
  child is refused.
effect: rejected
targets: {volcano: "1.15"}
where: {file: queues.yaml, line: 7}
evidence: https://github.com/volcano-sh/volcano/issues/5634
confirmed: source
