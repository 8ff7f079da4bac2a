# Raised in review and fixed before the merge.
what: >-
  The queue label has a prefix that Kueue does not read, so the job is created suspended and stays so.
effect: hangs
targets: {kueue: "0.14"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/GoogleCloudPlatform/kubernetes-engine-samples/pull/534
confirmed: report
