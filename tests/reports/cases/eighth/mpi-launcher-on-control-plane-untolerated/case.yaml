# Commit bb67ad8c of the pull request. Transposed from an NCCL test. Holds where the control plane keeps kubeadm's
# taint.
what: >-
  The launcher must run on a control-plane node but does not tolerate its taint, so it stays Pending while the
  workers hold their GPUs.
effect: hangs
targets: {mpi-operator: "0.8"}
where: {file: ranker.yaml, line: 15}
evidence: https://github.com/NVIDIA/ai-cloud-validation/pull/447
confirmed: report
