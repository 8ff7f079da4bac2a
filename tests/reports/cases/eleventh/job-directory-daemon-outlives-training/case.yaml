# Transposed: the reporter's Jobs ran science software. The fix is the native sidecar that the report waited for.
what: >-
  sssd runs as a second ordinary container and never exits, so the Job does not complete after the training
  ends.
effect: hangs
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 21}
evidence: https://github.com/opencadc/science-platform/issues/34
confirmed: report
