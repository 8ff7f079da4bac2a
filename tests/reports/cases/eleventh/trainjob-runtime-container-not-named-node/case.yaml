# Found in a review of a guide's example; the harm is read from the source.
what: >-
  The runtime's trainer job names its container trainer-container, but Trainer requires node, so the webhook
  refuses the runtime.
effect: rejected
targets: {trainer: "2.2"}
where: {file: runtime.yaml, line: 21}
evidence: https://github.com/kubeflow/website/pull/4054
confirmed: source
