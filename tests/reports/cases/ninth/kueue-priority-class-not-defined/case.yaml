what: >-
  The job names a WorkloadPriorityClass that is not among those defined, so Kueue makes no Workload and the job
  stays suspended.
effect: hangs
targets: {kueue: "0.14"}
where: {file: job.yaml, line: 8}
evidence: https://github.com/kubernetes-sigs/kueue/issues/3439
confirmed: report
