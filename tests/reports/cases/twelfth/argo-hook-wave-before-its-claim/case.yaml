# Transposed: the download was for a model server.
what: >-
  The download hook runs in wave -1 and mounts a claim of wave 0, so its pod stays Pending, the sync waits for
  it and training never starts.
effect: hangs
targets: {argo-cd: "3.1"}
where: {file: training/download.yaml, line: 8}
evidence: a public pull request in a personal repo
confirmed: report
