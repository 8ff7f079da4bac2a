# Transposed: the reporter's kind was HyperPodPyTorchJob. The commit gives the fix; the harm is inferred from it.
what: >-
  FI_EFA_USE_DEVICE_RDMA=1 demands RDMA reads, which the EFA device of a g5.8xlarge lacks, so libfabric aborts
  the process.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 23}
evidence: https://github.com/awslabs/awsome-distributed-ai/commit/1dc691df
confirmed: report
