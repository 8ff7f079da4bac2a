what: >-
  The anti-affinity selects a label that sits on the Job and not on its pods, so it matches nothing and the
  two-node network check runs on one node.
effect: silent
targets: {trainer: "2.2"}
where: {file: runtime.yaml, line: 27}
evidence: a public commit in a personal repo
confirmed: report
