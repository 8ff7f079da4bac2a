# The lasting repair is Trainer 2.2. The twins share their targets, so the good one takes the job out of the
# queue.
what: >-
  Kueue 0.17 starts a TrainJob through runtimePatches, a field that Trainer 2.1 lacks, so the job is admitted,
  holds its quota and stays suspended.
effect: hangs
targets: {kueue: "0.17", trainer: "2.1"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/kubernetes-sigs/kueue/issues/11931
confirmed: source
