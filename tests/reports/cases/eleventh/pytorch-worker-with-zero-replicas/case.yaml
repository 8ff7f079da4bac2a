what: >-
  Worker is declared with no replicas, and the operator then keeps creating and deleting a worker pod that asks
  for GPUs.
effect: waste
targets: {training-operator: "1.8"}
where: {file: job.yaml, line: 28}
evidence: https://github.com/opendatahub-io/distributed-workloads/pull/311
confirmed: source
