what: >-
  The torch plugin sets the PET_ variables only when the TrainJob has a trainer block, so the runtime's two pods
  never meet and each trains alone.
effect: silent
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/kubeflow/trainer/issues/4076
confirmed: source
