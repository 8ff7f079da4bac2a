what: >-
  Volcano 1.6 accepts the action RestartTask but its controller does not carry it out, so a failed pod is never
  retried.
effect: silent
targets: {volcano: "1.6"}
where: {file: job.yaml, line: 19}
evidence: https://github.com/volcano-sh/volcano/issues/2344
confirmed: source
