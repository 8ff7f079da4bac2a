# Transposed: the reporter's pods were made by TorchX and MCAD.
what: >-
  The headless Service selects a label that the pods do not carry, so rank 0's name never resolves and the
  rendezvous times out.
effect: hangs
targets: {kubernetes: "1.33"}
where: {file: service.yaml, line: 10}
evidence: https://github.com/meta-pytorch/torchx/pull/793
confirmed: report
