# The reporter's head and workers were those of Pathways.
what: >-
  The workers' Job has a podFailurePolicy beside restartPolicy OnFailure. The JobSet is accepted but that Job is
  refused, so the head waits for workers that never come.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 42}
evidence: https://github.com/GoogleCloudPlatform/ml-auto-solutions/pull/1369
confirmed: report
