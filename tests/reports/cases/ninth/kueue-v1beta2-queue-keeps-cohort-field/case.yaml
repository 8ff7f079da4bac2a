what: >-
  The queue was moved to v1beta2 but keeps spec.cohort, which that version calls cohortName, so it is refused as
  having an unknown field.
effect: rejected
targets: {kueue: "0.16"}
where: {file: queues/training.yaml, line: 11}
evidence: a public commit in a personal repo
confirmed: report
