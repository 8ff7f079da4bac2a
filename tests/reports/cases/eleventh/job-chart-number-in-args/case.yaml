# Transposed: the reporter's Job was a load generator, from a shell template.
what: >-
  A number from the values is rendered unquoted as an item of args, which must be strings, so the Job is
  refused.
effect: rejected
where: {file: templates/job.yaml, line: 19}
evidence: https://github.com/kinvolk/service-mesh-benchmark/issues/10
confirmed: report
