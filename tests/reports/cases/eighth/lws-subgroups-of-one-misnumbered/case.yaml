# Transposed: the reporter's pods were serving workers. Fixed in 0.10; the good twin makes each pod a group of its
# own.
what: >-
  With subgroups of one pod the first worker is put into the leader's subgroup, so pods that each own a TPU
  slice get the wrong TPU host names.
effect: fails
targets: {lws: "0.9"}
where: {file: set.yaml, line: 11}
evidence: https://github.com/kubernetes-sigs/lws/issues/917
confirmed: source
