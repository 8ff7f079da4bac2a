# Transposed: the reporter's cluster-scoped object was a ClusterRole.
what: >-
  A project allows no cluster-scoped kinds unless it lists them, so the sync is refused for the ClusterQueue and
  the flavor, and the job never runs.
effect: rejected
targets: {argo-cd: "3.1", kueue: "0.16"}
where: {file: argocd/project.yaml, line: 6}
evidence: https://github.com/argoproj/argo-cd/issues/970
confirmed: report
twin_gets: [rewritten-quantity]
