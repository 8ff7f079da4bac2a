# Transposed: the reporter's Job copied photos.
what: >-
  The Job is a Sync hook and is suspended with nothing to resume it, so the sync waits for it without end.
effect: hangs
targets: {argo-cd: "2.4"}
where: {file: refit/job.yaml, line: 9}
evidence: https://github.com/argoproj/argo-cd/issues/10600
confirmed: report
twin_gets: [job-as-hook]
