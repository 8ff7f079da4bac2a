# Reported in November 2025; fixed in 0.13.10 and 0.14.5, never in 0.12.
what: >-
  With manageJobsWithoutQueueName, this release checks a child Job's ancestor before the namespace selector, so
  the Jobs of a JobSet in an excluded namespace are suspended for ever.
effect: hangs
targets: {kueue: "0.12"}
where: {file: kueue.yaml, line: 10}
evidence: https://github.com/kubernetes-sigs/kueue/issues/7649
confirmed: source
