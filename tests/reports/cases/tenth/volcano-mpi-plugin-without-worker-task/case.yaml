# Allowed from 1.15.
what: >-
  The job runs MPI inside its one master pod but enables the mpi plugin, whose webhook demands a worker task, so
  it is refused.
effect: rejected
targets: {volcano: "1.12"}
where: {file: job.yaml, line: 11}
evidence: https://github.com/volcano-sh/volcano/issues/4955
confirmed: source
