what: >-
  One Flux Kustomization holds both Kueue's HelmRelease and the queues. Its dry run fails on the unknown kinds,
  so the release that would add them is never applied.
effect: rejected
targets: {kueue: "0.14"}
where: {file: clusters/lab/kustomization.yaml, line: 6}
evidence: a public commit in a personal repo
confirmed: report
