# Transposed: the reporter's Job ran migrations, under Flux 1, whose default timeout was the same.
what: >-
  The chart trains for hours in a pre-install hook and the HelmRelease keeps the default timeout of five minutes,
  so the install fails.
effect: fails
where: {file: clusters/prod/lexicon.yaml, line: 6}
evidence: https://github.com/fluxcd/flux/issues/1545
confirmed: report
twin_gets: [job-as-helm-hook]
