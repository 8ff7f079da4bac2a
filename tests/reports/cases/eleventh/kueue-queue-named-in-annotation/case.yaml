# The annotation was removed in 0.15.
what: >-
  Kueue no longer reads the queue's name from an annotation, so nothing resumes this suspended job.
effect: hangs
targets: {kueue: "0.16"}
where: {file: job.yaml, line: 6}
evidence: https://github.com/GoogleCloudPlatform/kubernetes-engine-samples/commit/fb3c0d1b
confirmed: source
