# Transposed: the reporter's pod ran a benchmark.
what: >-
  bash gets the command line without -c and looks for a script file of that name, so the pod fails at once.
effect: fails
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/Spirals-Team/benchmark-containers/issues/25
confirmed: ran
