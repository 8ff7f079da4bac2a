# Fixed in patch releases of 0.13 and 0.14.
what: >-
  The RayJob runs on an existing cluster and also names a queue. Kueue's webhook reads its absent rayClusterSpec
  and panics, so the job cannot be created.
effect: rejected
targets: {kueue: "0.12"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/kubernetes-sigs/kueue/issues/7219
confirmed: source
