# Transposed: the reporter's CronJob warmed a data cache.
what: >-
  The CronJob's nodeSelector keeps the indentation of a plain Job. The defaults leave it empty; with the values
  that set it, the rendered YAML does not parse.
effect: rejected
where: {file: charts/retrain/templates/cron.yaml, line: 17}
evidence: https://github.com/fluid-cloudnative/fluid/pull/4360
confirmed: ran
