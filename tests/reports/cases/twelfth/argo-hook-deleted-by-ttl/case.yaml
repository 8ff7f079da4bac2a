# Transposed: the hook came before an application.
what: >-
  The hook Job is deleted as soon as it ends, before Argo CD reads its result, so the sync waits for ever and
  the training Job is not applied.
effect: hangs
targets: {argo-cd: "2.13"}
where: {file: training/prepare.yaml, line: 10}
evidence: https://github.com/argoproj/argo-cd/issues/21055
confirmed: report
