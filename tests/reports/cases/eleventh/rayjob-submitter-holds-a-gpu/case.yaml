# The reporter's code generated the manifest.
what: >-
  The submitter's template copies a GPU pod's resources, so a pod that only submits and tails logs waits for a
  GPU and then holds it.
effect: waste
where: {file: job.yaml, line: 16}
evidence: https://github.com/flyteorg/flyte/pull/6885
confirmed: report
