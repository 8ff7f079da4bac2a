what: >-
  The workers span GB300 nodes of one NVLink rack but claim no IMEX channel, so NCCL's setup of NVLink between
  nodes fails with a CUDA error.
effect: fails
targets: {mpi-operator: "0.8", kubernetes: "1.34"}
where: {file: allreduce.yaml, line: 33}
evidence: https://github.com/nebius/nebius-solutions-library/pull/1137
confirmed: report
