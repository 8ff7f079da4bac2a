# Raised in review and fixed before the merge.
what: >-
  The chart puts the queue label on the pod templates and not on the PyTorchJob, so Kueue never admits the job
  as a whole.
effect: silent
targets: {kueue: "0.14", training-operator: "1.9"}
where: {file: templates/job.yaml, line: 16}
evidence: https://github.com/Azure/ai-infrastructure-on-azure/pull/86
confirmed: report
twin_gets: [backoff-without-retries]
