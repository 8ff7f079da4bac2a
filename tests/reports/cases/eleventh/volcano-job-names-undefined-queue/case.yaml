what: >-
  The job names a queue that neither the repo nor Volcano creates. It once got no pods; the webhook now refuses
  it.
effect: rejected
targets: {volcano: "1.15"}
where: {file: job.yaml, line: 8}
evidence: https://github.com/volcano-sh/volcano/issues/195
confirmed: report
