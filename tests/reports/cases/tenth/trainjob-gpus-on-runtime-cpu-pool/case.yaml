what: >-
  The job asks for GPUs but inherits the runtime's selector for a pool of CPU instances, so its pods stay
  Pending.
effect: hangs
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 7}
evidence: a public commit in a personal repo
confirmed: report
