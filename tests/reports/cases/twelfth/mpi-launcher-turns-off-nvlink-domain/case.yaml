# The reporter's controller generated the MPI job; here it is written out as an MPIJob.
what: >-
  The GB200 workers claim a compute domain and set NCCL_MNNVL_ENABLE=1, but mpirun exports 0 to the ranks, so
  multi-node NVLink goes unused.
effect: waste
targets: {mpi-operator: "0.8", kubernetes: "1.34"}
where: {file: job.yaml, line: 28}
evidence: https://github.com/NVIDIA/cluster-readiness-engine/issues/199
confirmed: report
not_caught: >-
  Benchmarks turn NVLink between nodes off on purpose, to measure the other network.
