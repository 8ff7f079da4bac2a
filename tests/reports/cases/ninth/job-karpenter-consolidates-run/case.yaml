# Transposed: the reporter's Jobs reformatted data.
what: >-
  The pool consolidates underused nodes and the long run does not opt out, so Karpenter evicts it and it starts
  over.
effect: waste
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/dynamical-org/reformatters/pull/945
confirmed: report
