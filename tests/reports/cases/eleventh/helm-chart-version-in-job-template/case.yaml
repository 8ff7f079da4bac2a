# Transposed: the reporter's Job migrated a database.
what: >-
  The Job is renamed only when the image changes, but its immutable pod template carries the chart's version, so
  an upgrade of the chart alone is refused.
effect: rejected
where: {file: templates/job.yaml, line: 11}
evidence: https://github.com/sapcc/helm-charts/pull/8366
confirmed: report
not_caught: >-
  Most charts put their version into the pods' labels, and it harms only if the chart is upgraded while its Job is
  kept. `plan` reports that commit.
