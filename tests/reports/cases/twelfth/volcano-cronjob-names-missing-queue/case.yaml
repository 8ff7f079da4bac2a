what: >-
  The job template names a queue that does not exist. The CronJob is accepted, and every Job that it tries to
  create is refused.
effect: fails
targets: {volcano: "1.15"}
where: {file: cron.yaml, line: 12}
evidence: https://github.com/volcano-sh/volcano/issues/5669
confirmed: source
