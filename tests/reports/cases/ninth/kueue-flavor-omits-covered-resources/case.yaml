what: >-
  The group covers three resources and its flavor gives a quota for the CPU alone, so the ClusterQueue is refused.
effect: rejected
targets: {kueue: "0.12"}
where: {file: queues.yaml, line: 16}
evidence: https://github.com/skypilot-org/skypilot/pull/5498
confirmed: report
