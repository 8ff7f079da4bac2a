# Transposed: the reporter's workload was a Deployment. Run with kustomize 5.8.1.
what: >-
  Kustomize 5.8 gives its namespace to the generated ConfigMap but not to the inflated chart's Job, so the Job's
  reference gets no hash and the pod cannot start.
effect: hangs
where: {file: charts/trainer/templates/job.yaml, line: 4}
evidence: https://github.com/argoproj/argo-cd/issues/27789
confirmed: ran
