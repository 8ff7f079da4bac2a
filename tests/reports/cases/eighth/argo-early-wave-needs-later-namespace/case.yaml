# Transposed: the reporter's namespaces were made by a CI platform's operator. As there, the repair relies on a
# retry of the sync.
what: >-
  The ExternalSecret is in wave -1, but its namespace is made by the Kubeflow Profile in wave 0, so on a new
  cluster the sync fails at the first wave every time.
effect: hangs
targets: {argo-cd: "3.5"}
where: {file: genomics/secret.yaml, line: 7}
evidence: https://github.com/redhat-appstudio/infra-deployments/pull/13434
confirmed: report
