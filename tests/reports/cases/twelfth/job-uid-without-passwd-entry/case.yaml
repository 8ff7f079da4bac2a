# Transposed: the reporter's pod was a serving worker.
what: >-
  The pod runs as a UID that the image does not list, so PyTorch's lookup of the user for its compile cache raises
  KeyError at start.
effect: fails
where: {file: job.yaml, line: 13}
evidence: https://github.com/ai-dynamo/dynamo/pull/12457
confirmed: report
not_caught: >-
  Which users an image lists is in its Dockerfile, which is not read.
