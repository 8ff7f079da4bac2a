# Transposed from TorchX's Ray scheduler.
what: >-
  torchrun uses the static rendezvous but gets no node rank, so every pod takes rank 0 and the group never
  forms.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 23}
evidence: https://github.com/meta-pytorch/torchx/pull/751
confirmed: report
