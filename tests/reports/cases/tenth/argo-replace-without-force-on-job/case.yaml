# Transposed: the commenter's Job is not said to train.
what: >-
  Replace=true alone makes Argo CD update the Job in place, which the API server refuses for its immutable
  selector and template, so every sync after the first fails.
effect: rejected
targets: {argo-cd: "3.1"}
where: {file: refit/job.yaml, line: 7}
evidence: https://github.com/argoproj/argo-cd/issues/5882
confirmed: source
