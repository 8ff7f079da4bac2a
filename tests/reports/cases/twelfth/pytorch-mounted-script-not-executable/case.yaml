# Transposed: the reporter's script was a node health check.
what: >-
  The container executes a script from a ConfigMap volume, whose files have mode 0644 by default, so it fails with
  permission denied.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 30}
evidence: https://github.com/deliveryhero/helm-charts/issues/307
confirmed: report
