# Transposed: the reporter's chart was a document server, whose maintainers proposed a switch for the hook. The
# good twin runs it after the sync.
what: >-
  Argo CD runs a pre-upgrade hook before every sync, the first one too. The hook mounts a claim that the chart
  has not made yet, so it stays Pending and nothing is installed.
effect: hangs
targets: {argo-cd: "3.5"}
where: {file: charts/ocr/templates/prune.yaml, line: 6}
evidence: https://github.com/ONLYOFFICE/Kubernetes-Docs/issues/171
confirmed: report
