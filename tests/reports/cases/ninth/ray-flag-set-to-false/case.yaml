# Fixed in 0.5.
what: >-
  KubeRay 0.4 writes a start parameter of "false" as --disable-usage-stats=false, but the option is a flag that
  takes no value, so ray start fails in the head.
effect: fails
targets: {kuberay: "0.4"}
where: {file: cluster.yaml, line: 12}
evidence: https://github.com/ray-project/kuberay/pull/932
confirmed: source
not_caught: >-
  The fault was fixed in KubeRay 0.5, and trainlint knows KubeRay from 1.1.
