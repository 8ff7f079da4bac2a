# The report is about the default of Kueue's own chart before 0.5.
what: >-
  The manager's configuration does not list JobSet among its frameworks, so the JobSet's queue label means
  nothing and it starts at once, outside the quota.
effect: silent
targets: {kueue: "0.14", jobset: "0.10"}
where: {file: kueue/values.yaml, line: 5}
evidence: https://github.com/kubernetes-sigs/kueue/pull/1184
confirmed: report
