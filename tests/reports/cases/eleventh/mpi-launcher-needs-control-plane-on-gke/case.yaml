what: >-
  The launcher requires a control-plane node, but the workers select GKE nodes and GKE has no such node to
  schedule on. The launcher stays Pending while the workers hold their GPUs.
effect: hangs
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 20}
evidence: https://github.com/NVIDIA/ai-cloud-validation/commit/92c39b48
confirmed: report
