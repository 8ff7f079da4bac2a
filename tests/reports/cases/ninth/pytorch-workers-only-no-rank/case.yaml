what: >-
  With no Master and no elastic policy the operator sets neither RANK nor WORLD_SIZE, so init_process_group
  fails in every pod.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 9}
evidence: a public commit in a personal repo
confirmed: source
