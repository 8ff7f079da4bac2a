# In this release the webhook panics; later ones give a message.
what: >-
  The flavor has a quota for GPUs, which coveredResources does not list, so the ClusterQueue is refused.
effect: rejected
targets: {kueue: "0.3"}
where: {file: queues.yaml, line: 13}
evidence: https://github.com/kubernetes-sigs/kueue/issues/786
confirmed: report
