# Transposed: the reporter's Ray cluster ran under Slurm. Found in review, before it ran.
what: >-
  The recipe reserves eight GPUs on each of four nodes, but each worker has four, so Ray waits for resources
  that never come.
effect: hangs
targets: {kuberay: "1.4"}
where: {file: recipe.yaml, line: 11}
evidence: https://github.com/NVIDIA-NeMo/RL/pull/2517
confirmed: report
