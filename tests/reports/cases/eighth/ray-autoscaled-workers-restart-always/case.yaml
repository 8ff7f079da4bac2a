# Stated by a maintainer in a fix to the docs.
what: >-
  With the first autoscaler KubeRay leaves the restart policy at Always, so an idle worker that Ray shuts down
  starts again and its GPU is not reclaimed.
effect: waste
targets: {kuberay: "1.6"}
where: {file: cluster.yaml, line: 26}
evidence: https://github.com/ray-project/ray/pull/64855
confirmed: report
