what: >-
  The ssh plugin's flag is written without a list dash, so it is a string. It once crashed the controller; the
  API server now refuses the job.
effect: rejected
targets: {volcano: "1.12"}
where: {file: job.yaml, line: 13}
evidence: https://github.com/volcano-sh/volcano/issues/573
confirmed: apiserver
