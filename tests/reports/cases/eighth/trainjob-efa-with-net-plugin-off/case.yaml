# A maintainer's warning against copying a benchmark's setting, before it ran. Transposed from GB200 to P5 nodes.
what: >-
  The runtime requests EFA devices but sets NCCL_NET_PLUGIN to none, so aws-ofi-nccl never loads and NCCL does
  not use EFA.
effect: waste
targets: {trainer: "2.2"}
where: {file: runtime.yaml, line: 30}
evidence: https://github.com/NVIDIA/aicr/issues/2277
confirmed: report
