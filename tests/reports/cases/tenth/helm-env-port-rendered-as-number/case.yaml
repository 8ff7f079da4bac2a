# Transposed: the reporter's Job checked database migrations.
what: >-
  The template writes a port from the values into an env value without quoting it, so it renders as a number and
  the Job is refused.
effect: rejected
where: {file: chart/templates/job.yaml, line: 19}
evidence: https://github.com/open-metadata/openmetadata-helm-charts/issues/19
confirmed: ran
