# Fixed in 0.18.
what: >-
  Kueue takes a pod that already has the queue label for one that it has set up, so with the label in the
  template the pods never join the workload and stay gated.
effect: hangs
targets: {kueue: "0.15"}
where: {file: set.yaml, line: 16}
evidence: https://github.com/kubernetes-sigs/kueue/issues/10965
confirmed: source
