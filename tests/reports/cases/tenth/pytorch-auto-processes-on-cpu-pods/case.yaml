# The reporter's kind was TrainJob, before 2.0 capped the count; PyTorchJob still passes auto to torchrun.
what: >-
  With no GPU, auto makes torchrun start one process for each CPU of the host, not of the 4-CPU limit, so the
  pods run out of memory or stall.
effect: fails
targets: {training-operator: "1.9"}
where: {file: ranker.yaml, line: 8}
evidence: https://github.com/kubeflow/trainer/issues/2407
confirmed: source
