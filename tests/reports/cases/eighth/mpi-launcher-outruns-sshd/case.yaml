# Commit a2af4ed3 of the pull request. Transposed from a benchmark.
what: >-
  The launcher starts with the workers and calls mpirun at once; their sshd is not up yet, and three quick
  failures use up the backoff limit.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: experts.yaml, line: 21}
evidence: https://github.com/awslabs/awsome-distributed-ai/pull/1140
confirmed: report
