# Transposed: the reporter's Job checkpointed a serving process.
what: >-
  The namespace injects Linkerd's proxy as a plain container and the Job does not opt out. The proxy outlives
  the training, so the Job never completes and keeps its GPU.
effect: hangs
where: {file: job.yaml, line: 9}
evidence: https://github.com/ai-dynamo/dynamo/issues/11395
confirmed: report
