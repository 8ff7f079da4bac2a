what: >-
  The ray plugin is told that the head is the task called head, and no task has that name. The job is admitted,
  but the controller can create none of its pods.
effect: hangs
targets: {volcano: "1.15"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/volcano-sh/volcano/issues/5658
confirmed: source
