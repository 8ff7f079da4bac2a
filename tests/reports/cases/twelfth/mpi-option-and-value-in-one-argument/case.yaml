what: >-
  Each -mca option has its name and value in one list item, so mpirun takes the next item as the value and fails.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 28}
evidence: https://github.com/NascentCore/3k/pull/264
confirmed: report
