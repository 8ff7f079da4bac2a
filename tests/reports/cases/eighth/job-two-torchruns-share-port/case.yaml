# Transposed from two runs on one machine.
what: >-
  One pod starts two torchrun commands side by side and both listen on port 29500, so the second cannot bind it.
effect: fails
targets: {kubernetes: "1.34"}
where: {file: job.yaml, line: 20}
evidence: https://github.com/meta-pytorch/torchtune/issues/392
confirmed: report
