what: >-
  The worker task has no replicas, so the mpi plugin cuts the last character from an empty host list and the
  controller panics.
effect: fails
targets: {volcano: "1.11"}
where: {file: job.yaml, line: 36}
evidence: https://github.com/volcano-sh/volcano/issues/4271
confirmed: source
