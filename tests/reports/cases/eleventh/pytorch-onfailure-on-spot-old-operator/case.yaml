# Fixed in 1.5.
what: >-
  Before 1.5 the operator replaces a failed pod only under ExitCode. With OnFailure on Spot nodes, one preempted
  pod fails the whole job.
effect: fails
targets: {training-operator: "1.4"}
where: {file: job.yaml, line: 11}
evidence: https://github.com/kubeflow/trainer/pull/1572
confirmed: source
not_caught: >-
  Training Operator 1.4 is older than every known release.
