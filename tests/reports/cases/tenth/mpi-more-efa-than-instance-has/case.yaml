what: >-
  Each worker asks for 16 EFA devices on an instance type that has four at most, so the workers stay Pending.
effect: hangs
targets: {mpi-operator: "0.8"}
where: {file: allreduce.yaml, line: 33}
evidence: a public commit in a personal repo
confirmed: report
