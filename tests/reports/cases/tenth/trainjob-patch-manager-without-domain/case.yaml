what: >-
  The manager of a runtime patch must be a path with a domain in front, so the webhook refuses the bare word.
effect: rejected
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 9}
evidence: a public commit in a personal repo
confirmed: source
