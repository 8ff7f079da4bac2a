# A review comment on the Trainer plugin, which adds the endpoint itself. Transposed to a PyTorchJob, where
# nothing does.
what: >-
  Without a rendezvous endpoint tune run goes standalone and ignores the master's address, so each pod waits on
  localhost for a second node.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: tune.yaml, line: 17}
evidence: https://github.com/kubeflow/trainer/pull/2587
confirmed: source
