# Transposed: the reporter's slow resource was a cloud database.
what: >-
  Flux waits five minutes for the release's Job, calls the install failed and uninstalls it to retry, so a
  twelve-hour training is killed and restarted at every attempt.
effect: waste
targets: {flux: "2.6"}
where: {file: clusters/prod/forecast.yaml, line: 12}
evidence: https://github.com/fluxcd/helm-controller/issues/592
confirmed: report
