# Found in review.
what: >-
  The queue label is on the pod template, but Kueue reads it from the Job's own metadata, so the Job is not
  queued as a whole and starts without admission.
effect: silent
targets: {kueue: "0.19"}
where: {file: job.yaml, line: 11}
evidence: https://github.com/kubesimplify/website/pull/266
confirmed: report
