# Transposed: the reporter's workload was a Deployment.
what: >-
  The job template includes a helper under a name that the chart does not define, so the install fails.
effect: rejected
where: {file: fit/templates/job.yaml, line: 15}
evidence: https://github.com/kubewharf/kelemetry/issues/154
confirmed: ran
