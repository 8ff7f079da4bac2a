# Transposed from a Slurm script.
what: >-
  A flag of the training script sits in the array of torchrun's own arguments, so torchrun refuses it.
effect: fails
targets: {training-operator: "1.9"}
where: {file: launch.sh, line: 6}
evidence: https://github.com/awslabs/awsome-distributed-ai/pull/955
confirmed: report
