what: >-
  The runtime runs on InfiniBand nodes but requests none of the shared RDMA devices, so /dev/infiniband is
  missing and NCCL falls back to TCP.
effect: waste
targets: {trainer: "2.2"}
where: {file: runtime.yaml, line: 31}
evidence: https://github.com/NVIDIA/aicr/issues/2276
confirmed: report
