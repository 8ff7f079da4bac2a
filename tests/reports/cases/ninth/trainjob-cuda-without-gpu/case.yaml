# The reporter made the TrainJob with the SDK.
what: >-
  The job trains on CUDA but asks only for CPU and memory, so it lands on a node with no GPU and crashes at
  start.
effect: fails
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 13}
evidence: https://github.com/opendatahub-io/distributed-workloads/commit/3d0c2d8c
confirmed: report
