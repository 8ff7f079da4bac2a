# Terraform passed the reporter's values to the chart.
what: >-
  The node selector's key has spaces around its slash. The RayCluster is accepted, but every worker pod is
  refused.
effect: hangs
where: {file: values.yaml, line: 3}
evidence: https://github.com/GoogleCloudPlatform/ai-on-gke/pull/393
confirmed: report
