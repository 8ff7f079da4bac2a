# Transposed from Slurm; a mounted script stands in for fairseq-train.
what: >-
  From PyTorch 2.0 on torch.distributed.launch passes --local-rank, which the script's parser does not know, so
  every rank exits.
effect: fails
targets: {training-operator: "1.9"}
where: {file: words.yaml, line: 17}
evidence: https://github.com/aws-samples/aws-hpc-tutorials/pull/448
confirmed: report
