# Transposed: the reporter's workload was a Deployment.
what: >-
  A numeric value is written unquoted into the command list, so the API server cannot decode the Job.
effect: rejected
where: {file: templates/job.yaml, line: 18}
evidence: https://github.com/nautobot/helm-charts/issues/316
confirmed: ran
