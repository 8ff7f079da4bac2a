# Transposed from torchelastic, with the Trainer's arguments given through LightningCLI.
what: >-
  torchrun starts two nodes but Lightning's num_nodes stays at 1, so its count of processes differs from the
  world size and it stops.
effect: fails
targets: {training-operator: "1.9"}
where: {file: depth.yaml, line: 19}
evidence: https://github.com/Lightning-AI/pytorch-lightning/issues/3029
confirmed: report
