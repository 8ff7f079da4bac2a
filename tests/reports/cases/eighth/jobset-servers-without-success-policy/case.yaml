# Found in review, before it ran. A second finding of the same review.
what: >-
  With no success policy the set waits for every job, but the Pathways workers are servers that never complete,
  so it does not end with the trainer.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 6}
evidence: https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/5431
confirmed: report
