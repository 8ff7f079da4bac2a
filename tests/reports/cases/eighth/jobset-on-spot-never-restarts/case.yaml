# The reporter's JobSet is written by XPK.
what: >-
  The set runs on Spot nodes with no retries and no restarts, so one eviction fails the whole run.
effect: fails
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 8}
evidence: https://github.com/GoogleCloudPlatform/ml-auto-solutions/pull/1348
confirmed: report
