# The proposal for DRA support names the fault; the repair is the one that 2.2 allows.
what: >-
  The GPUs come from a resource claim, which Trainer does not count, so it starts one process for each of the 32
  CPUs on four GPUs.
effect: fails
targets: {trainer: "2.2", kubernetes: "1.34"}
where: {file: job.yaml, line: 8}
evidence: https://github.com/kubeflow/trainer/pull/3540
confirmed: source
