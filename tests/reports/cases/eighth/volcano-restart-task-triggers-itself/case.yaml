# Fixed in 1.14.
what: >-
  RestartTask deletes the task's other pods, and each deletion counts as a new eviction, so one eviction
  restarts the task until maxRetry is spent and the job fails.
effect: fails
targets: {volcano: "1.13"}
where: {file: job.yaml, line: 16}
evidence: https://github.com/volcano-sh/volcano/issues/4814
confirmed: source
