what: >-
  Inside with, the template prints $, the chart's whole context, in place of the group's envFrom list, so the
  RayCluster is refused.
effect: rejected
where: {file: templates/cluster.yaml, line: 29}
evidence: https://github.com/ray-project/kuberay/pull/1039
confirmed: ran
