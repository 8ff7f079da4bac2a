# Transposed: the reporter's Jobs were CI steps.
what: >-
  The job requests ephemeral storage, which its ClusterQueue does not cover, so it is never admitted.
effect: hangs
targets: {kueue: "0.16"}
where: {file: queues.yaml, line: 13}
evidence: a public pull request in a personal repo
confirmed: report
