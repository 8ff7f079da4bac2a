# The report led to the LeaderExcluded policy, which the good twin uses.
what: >-
  The leader belongs to the first subgroup, which must share one node pool, but it selects CPU nodes and its
  workers select TPU nodes, so that subgroup is never scheduled.
effect: hangs
targets: {lws: "0.7"}
where: {file: set.yaml, line: 12}
evidence: https://github.com/kubernetes-sigs/lws/issues/257
confirmed: source
