what: >-
  The ClusterQueue was moved to v1beta2 but keeps the field cohort, which is cohortName there, so it is refused
  as having an unknown field.
effect: rejected
targets: {kueue: "0.15"}
where: {file: queues.yaml, line: 11}
evidence: https://github.com/kube-burner/kube-burner-ocp/pull/355
confirmed: source
