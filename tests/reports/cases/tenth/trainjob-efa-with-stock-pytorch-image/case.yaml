what: >-
  The pods get EFA devices, but the stock PyTorch image has no libfabric and no NCCL plugin for them, so NCCL
  uses TCP sockets.
effect: waste
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 10}
evidence: a public commit in a personal repo
confirmed: report
