# Found by a review bot, before it ran. The reporter's controller wrote the ClusterQueue.
what: >-
  One flavor gives a quota for only one of the three resources that its group covers, so the ClusterQueue is
  refused.
effect: rejected
targets: {kueue: "0.17"}
where: {file: queues.yaml, line: 30}
evidence: https://github.com/openshift-psap/fournos/pull/74
confirmed: source
