# Fixed in 0.4.
what: >-
  The worker template has a name, which this release gives to every worker pod, so only the first of three can
  be created.
effect: fails
targets: {kuberay: "0.3"}
where: {file: cluster.yaml, line: 26}
evidence: https://github.com/ray-project/kuberay/issues/582
confirmed: report
not_caught: >-
  KubeRay 0.3 is older than every known release.
