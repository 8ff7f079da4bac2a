# The report patches the controller; the good twin runs as another user, as upstream's runtimes do.
what: >-
  Trainer mounts the SSH key with mode 0644 and root as its owner; ssh and sshd running as root refuse such a
  key, so no rank starts.
effect: fails
targets: {trainer: "2.2"}
where: {file: runtime.yaml, line: 12}
evidence: https://github.com/kubeflow/trainer/pull/2716
confirmed: source
