what: >-
  On the host's network port 22 belongs to the node's own sshd, so the workers' sshd cannot bind it.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: climate.yaml, line: 28}
evidence: https://github.com/kubeflow/mpi-operator/pull/428
confirmed: report
