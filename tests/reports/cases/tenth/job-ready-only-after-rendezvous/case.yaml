# Transposed: the reporter's were multi-node inference pods under Grove.
what: >-
  A pod is ready only once the ranks have met, but the Service publishes only ready pods, so rank 0's name never
  resolves.
effect: hangs
targets: {kubernetes: "1.33"}
where: {file: service.yaml, line: 7}
evidence: https://github.com/ai-dynamo/grove/issues/134
confirmed: report
