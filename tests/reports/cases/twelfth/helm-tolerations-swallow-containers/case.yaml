# Transposed: the chart held a Spark CronJob.
what: >-
  The tolerations block is indented too little. Once the value is set, the rest of the pod spec becomes part of
  the last toleration and the Job has no containers.
effect: rejected
targets: {kubernetes: "1.33"}
where: {file: templates/job.yaml, line: 12}
evidence: https://github.com/helm/charts/issues/19363
confirmed: report
