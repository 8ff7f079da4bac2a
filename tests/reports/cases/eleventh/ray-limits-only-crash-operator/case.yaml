# Fixed in 1.1.1.
what: >-
  KubeRay 1.1.0 writes each limit into the container's missing requests when it sums resources, so this cluster
  makes the operator crash again and again.
effect: fails
targets: {kuberay: "1.1"}
where: {file: cluster.yaml, line: 15}
evidence: https://github.com/ray-project/kuberay/issues/2076
confirmed: report
not_caught: >-
  Only 1.1.0 has the fault, and a target names no patch release. It is reported where the repo pins that one.
