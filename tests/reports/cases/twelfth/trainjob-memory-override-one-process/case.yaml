what: >-
  The TrainJob overrides only memory. The pods keep the runtime's four GPUs, but the process count comes from the
  override alone, so each node starts one process.
effect: waste
targets: {trainer: "2.3"}
where: {file: job.yaml, line: 11}
evidence: https://github.com/kubeflow/trainer/pull/3974
confirmed: source
