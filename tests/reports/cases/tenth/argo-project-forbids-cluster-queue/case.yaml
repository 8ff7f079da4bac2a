# Transposed: the reporter's cluster-scoped object was a ClusterIssuer.
what: >-
  The project allows no cluster-scoped kind but Namespace, so Argo CD refuses the flavor and the ClusterQueue
  and the sync fails.
effect: rejected
targets: {argo-cd: "3.1", kueue: "0.19"}
where: {file: apps/project.yaml, line: 10}
evidence: https://github.com/argoproj/argo-cd/issues/8218
confirmed: source
twin_gets: [rewritten-quantity]
