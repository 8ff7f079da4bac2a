what: >-
  The webhook accepts RestartTask, but the controller of this release has no such action, so a failed pod is
  never made again.
effect: silent
targets: {volcano: "1.10"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/volcano-sh/volcano/issues/1866
confirmed: source
