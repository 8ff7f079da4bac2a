# Transposed from AWS Batch, where quoting kept the variable from the shell.
what: >-
  The node rank is written as a shell variable but no shell runs the command, so torchrun gets the variable's
  name and fails on it.
effect: fails
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 26}
evidence: https://github.com/meta-pytorch/torchx/pull/759
confirmed: report
