what: >-
  The added worker group has no resources and, unlike the first, no defaults in the chart, so the autoscaler
  cannot tell its CPU count and crashes.
effect: fails
targets: {kuberay: "1.5"}
where: {file: tuning-values.yaml, line: 4}
evidence: https://github.com/ray-project/kuberay/issues/4211
confirmed: source
