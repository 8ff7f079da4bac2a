# Transposed: the reporter's value was a setting of a storage server.
what: >-
  Helm reads the value as a float and writes 2e+06, which the script's integer argument refuses.
effect: fails
where: {file: templates/job.yaml, line: 14}
evidence: https://github.com/apache/incubator-heron/pull/3635
confirmed: ran
