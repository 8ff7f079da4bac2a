# Transposed: the reporter's hook Job ran migrations.
what: >-
  Flux waits for the Deployment before post-install hooks run, but the Deployment waits for the model that the
  hook Job trains, so the Job is never created and the install times out.
effect: hangs
where: {file: clusters/prod/spam.yaml, line: 6}
evidence: https://github.com/openfga/helm-charts/issues/100
confirmed: report
