# Transposed: the reporter's claim served an application.
what: >-
  The checkpoint claim is a PreSync hook, so every later sync deletes it first; the sync sticks while the Job's
  pod holds it, and the checkpoints are then lost.
effect: hangs
targets: {argo-cd: "2.13"}
where: {file: ocr/claim.yaml, line: 6}
evidence: https://github.com/argoproj/argo-cd/issues/3846
confirmed: source
