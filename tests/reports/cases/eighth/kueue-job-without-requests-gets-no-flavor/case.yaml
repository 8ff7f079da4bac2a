# Described by the maintainers; issue 931 shows a user with the same symptom.
what: >-
  Flavors are assigned by requested resource. This job requests nothing, so it is admitted without quota and
  without the flavor's node labels, and runs on any node.
effect: silent
targets: {kueue: "0.14"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/kubernetes-sigs/kueue/issues/891
confirmed: report
