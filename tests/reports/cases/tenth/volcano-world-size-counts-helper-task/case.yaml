# Fixed in 1.12; the good twin sets the size itself.
what: >-
  The pytorch plugin sets WORLD_SIZE to the replicas of all tasks, the scorers' included, so the four ranks wait
  for two more that never join.
effect: hangs
targets: {volcano: "1.11"}
where: {file: job.yaml, line: 11}
evidence: https://github.com/volcano-sh/volcano/issues/4238
confirmed: source
