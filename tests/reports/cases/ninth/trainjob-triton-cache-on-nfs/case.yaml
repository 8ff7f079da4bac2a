# The reporter made the TrainJob with the SDK.
what: >-
  All nodes compile Triton kernels into one directory on a shared NFS claim, so they replace each other's files
  and a rank dies on a stale file handle.
effect: fails
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 12}
evidence: https://github.com/opendatahub-io/distributed-workloads/commit/7dbb8693
confirmed: report
