what: >-
  The launcher is created only once the workers run, but the gang needs all three pods before any is placed, so
  the workers stay Pending.
effect: hangs
targets: {volcano: "1.6"}
where: {file: job.yaml, line: 17}
evidence: https://github.com/volcano-sh/volcano/pull/2194
confirmed: source
