what: >-
  The job requests nothing, so Kueue assigns it no flavor: it counts against no quota and never gets the node
  selector of the pool that the queue stands for.
effect: silent
targets: {kueue: "0.19"}
where: {file: job.yaml, line: 15}
evidence: https://github.com/kubernetes-sigs/kueue/issues/485
confirmed: report
