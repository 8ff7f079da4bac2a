what: >-
  An MCA parameter and its value share one list item. mpirun takes the next item, python, as the value and then
  tries to execute the script's name.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 26}
evidence: https://github.com/NascentCore/3k/commit/bec65890
confirmed: report
