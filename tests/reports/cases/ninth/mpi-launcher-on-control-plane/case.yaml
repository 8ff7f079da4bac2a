what: >-
  The launcher must run on a control-plane node but does not tolerate that node's taint, so it stays Pending
  while the workers hold their GPUs.
effect: hangs
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 15}
evidence: https://github.com/NVIDIA/ai-cloud-validation/commit/bb67ad8c
confirmed: report
