# Transposed: the reporter's kind was ElasticJob, and the Trainer's arguments were in code.
what: >-
  torchrun starts eight ranks on two nodes, but Lightning's num_nodes stays at 1, so it expects four and
  crashes.
effect: fails
targets: {training-operator: "1.9"}
where: {file: binder.yaml, line: 24}
evidence: https://github.com/Lightning-AI/pytorch-lightning/issues/10180
confirmed: report
