what: >-
  The job gives only args, expecting the torch policy to add torchrun; nothing does, and the stock image has no
  entry point, so the container fails.
effect: fails
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 10}
evidence: https://github.com/kubeflow/trainer/issues/3492
confirmed: source
