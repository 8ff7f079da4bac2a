# Transposed: the reporter's claim served a Deployment.
what: >-
  Argo CD runs the claim's Helm pre-install hook as PreSync and waits for it to bind, but its class binds only
  once the Job's pod exists, so the sync never ends.
effect: hangs
targets: {argo-cd: "2.6"}
where: {file: charts/tracker/templates/claim.yaml, line: 6}
evidence: https://github.com/stackrox/stackrox/issues/5191
confirmed: report
