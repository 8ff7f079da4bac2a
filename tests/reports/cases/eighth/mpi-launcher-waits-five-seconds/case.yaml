# Transposed from an NCCL test. The commit says that it shows at larger node counts.
what: >-
  The launcher waits for its workers with a fixed sleep of five seconds; while their nodes are still coming up
  mpirun cannot resolve them, and the job reaches its backoff limit.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: climate.yaml, line: 19}
evidence: https://github.com/crusoecloud/solutions-library/commit/cbc59855a46a6ce56b9a224047350f36be7965b7
confirmed: report
