# A comment of January 2019, which a maintainer confirms. Transposed from a written hostfile to the operator's.
what: >-
  The hostfile gives each worker one slot and mpirun asks for two ranks on each, so it stops for want of slots.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: tides.yaml, line: 7}
evidence: https://github.com/open-mpi/ompi/issues/3133
confirmed: report
