# Found by a review bot; only the start of its comment was read.
what: >-
  The checkpoint goes to /checkpoints, where nothing is mounted, so the trained model is lost with the pod.
effect: silent
targets: {jobset: "0.12"}
where: {file: job.yaml, line: 26}
evidence: https://github.com/kubernetes-sigs/jobset/pull/1335
confirmed: report
