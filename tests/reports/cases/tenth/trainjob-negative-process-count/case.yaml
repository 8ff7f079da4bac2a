what: >-
  The API accepts a negative numProcPerNode and hands it to torchrun, which exits in every pod.
effect: fails
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 10}
evidence: https://github.com/kubeflow/trainer/pull/3809
confirmed: source
