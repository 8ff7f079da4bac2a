what: >-
  Eight local MPI ranks share the default 64 MiB of /dev/shm, so UCX cannot allocate its queues and the ranks
  crash.
effect: fails
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 12}
evidence: https://github.com/NVIDIA/ai-cloud-validation/issues/643
confirmed: report
