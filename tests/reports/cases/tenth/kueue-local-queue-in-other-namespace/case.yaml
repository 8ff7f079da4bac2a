what: >-
  The LocalQueue that the job names is in another namespace. Kueue matches queues by namespace and name, so the
  job stays suspended.
effect: hangs
targets: {kueue: "0.19"}
where: {file: queues.yaml, line: 24}
evidence: https://github.com/kubernetes-sigs/kueue/issues/546
confirmed: report
