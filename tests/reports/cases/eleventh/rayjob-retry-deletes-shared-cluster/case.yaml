# 1.7 refuses the combination.
what: >-
  A retry deletes the job's cluster, and this job's cluster is the shared one that it selects, so one failure
  takes it from every user.
effect: fails
targets: {kuberay: "1.5"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/ray-project/kuberay/issues/4516
confirmed: report
