# Transposed: the reporter's Job uploaded assets.
what: >-
  The hook Job is deleted only when it succeeds, so after one failed run the next sync tries to change the
  immutable Job and fails, even with the fix merged.
effect: fails
targets: {argo-cd: "2.3"}
where: {file: charts/intent/templates/job.yaml, line: 7}
evidence: https://github.com/alphagov/govuk-helm-charts/pull/362
confirmed: source
twin_gets: [job-as-hook]
