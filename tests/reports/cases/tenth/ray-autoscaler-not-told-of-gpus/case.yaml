# Later releases read the GPU limit.
what: >-
  This release's autoscaler takes a group's GPUs from rayStartParams only. The group starts at zero and names
  none there, so a GPU task never brings up a worker.
effect: hangs
targets: {kuberay: "0.2"}
where: {file: cluster.yaml, line: 25}
evidence: https://github.com/ray-project/kuberay/issues/321
confirmed: report
not_caught: >-
  The case is about KubeRay 0.2, and trainlint knows KubeRay from 1.1.
