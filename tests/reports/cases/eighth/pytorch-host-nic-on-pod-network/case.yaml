# Commit 6fdd7b23 of the pull request. There the PyTorchJob is a template that a dispatcher fills in.
what: >-
  NCCL and Gloo are told to use a network card of the host, but the pods are not on the host's network and have
  only eth0.
effect: fails
targets: {training-operator: "1.9"}
where: {file: mixer.yaml, line: 20}
evidence: https://github.com/AMD-AGI/Primus-SaFE/pull/21
confirmed: report
