# Transposed: the reporter's workload was a Deployment.
what: >-
  The pod names a PodGroup that nothing creates, so Volcano's webhook denies every pod and the Job never starts.
effect: hangs
targets: {volcano: "1.8"}
where: {file: job.yaml, line: 11}
evidence: https://github.com/volcano-sh/volcano/issues/3085
confirmed: source
