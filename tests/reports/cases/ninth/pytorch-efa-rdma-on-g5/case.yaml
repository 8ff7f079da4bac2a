what: >-
  FI_EFA_USE_DEVICE_RDMA=1 demands RDMA reads, which the EFA of a g5 instance lacks, so libfabric aborts the
  ranks.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 22}
evidence: a public commit in a personal repo
confirmed: report
