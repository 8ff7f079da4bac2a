what: >-
  With no Master, release 1.7 does not pass spec.nprocPerNode to the pods, so torchrun starts one process on each
  two-GPU worker and half the GPUs idle.
effect: waste
targets: {training-operator: "1.7"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/kubeflow/trainer/issues/1947
confirmed: source
