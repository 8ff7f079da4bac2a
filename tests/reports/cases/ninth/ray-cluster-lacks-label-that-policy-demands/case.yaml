# The reporter's cluster came from a notebook, and the policy from the platform.
what: >-
  An admission policy in the repo demands a queue name on every RayCluster in the namespace, and this one has
  none, so it is denied.
effect: rejected
targets: {kueue: "0.11", kuberay: "1.3"}
where: {file: cluster.yaml, line: 3}
evidence: https://github.com/rh-aiservices-bu/fraud-detection/pull/96
confirmed: report
