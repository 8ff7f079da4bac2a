# Later releases ignore such a RayJob.
what: >-
  The RayJob runs on an existing cluster and also names a queue; Kueue's webhook reads its missing cluster spec,
  panics and refuses it.
effect: rejected
targets: {kueue: "0.12", kuberay: "1.4"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/kubernetes-sigs/kueue/pull/7257
confirmed: source
