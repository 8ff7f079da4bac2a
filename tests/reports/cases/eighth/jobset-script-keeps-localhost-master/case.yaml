# Transposed from Slurm.
what: >-
  The one-machine script was given a node count and ranks, but its master address is still localhost, so the
  second pod never reaches the first.
effect: hangs
targets: {jobset: "0.12"}
where: {file: finetune.sh, line: 5}
evidence: https://github.com/QwenLM/Qwen-VL/issues/204
confirmed: report
