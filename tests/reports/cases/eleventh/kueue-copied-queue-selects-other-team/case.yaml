what: >-
  The second team's ClusterQueue still selects the first team's namespace, so the second team's jobs are never
  admitted.
effect: hangs
targets: {kueue: "0.14"}
where: {file: physics/queues.yaml, line: 8}
evidence: https://github.com/redhat-na-ssa/demo-ocp-ai-workloads/commit/0aab293
confirmed: report
