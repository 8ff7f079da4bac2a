what: >-
  With no worker start parameters the range prints nothing, so rayStartParams is null; KubeRay 0.5 requires the
  field and the RayCluster is refused.
effect: rejected
targets: {kuberay: "0.5"}
where: {file: templates/cluster.yaml, line: 27}
evidence: https://github.com/ray-project/kuberay/pull/1031
confirmed: source
not_caught: >-
  The case is about KubeRay 0.5, and trainlint knows KubeRay from 1.1.
