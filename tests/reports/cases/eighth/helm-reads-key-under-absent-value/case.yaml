# Transposed: the reporter's workload was a Deployment.
what: >-
  The template reads tracking.secretName, but the values have no tracking map, so every fresh install fails on a
  nil pointer.
effect: rejected
where: {file: tagger/templates/job.yaml, line: 14}
evidence: https://github.com/kubeshop/helm-charts/issues/259
confirmed: ran
