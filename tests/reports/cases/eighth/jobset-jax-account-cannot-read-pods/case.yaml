# The reporter's objects are written by XPK.
what: >-
  jax.distributed.initialize() finds its peers through the Kubernetes API, but the pods' service account has no
  role, so it is refused.
effect: fails
targets: {jobset: "0.12"}
where: {file: account.yaml, line: 4}
evidence: https://github.com/AI-Hypercomputer/xpk/issues/488
confirmed: source
