what: >-
  The queue covers TPUs alone and the job also asks for CPU and memory, so it is never admitted.
effect: hangs
targets: {kueue: "0.12"}
where: {file: queues.yaml, line: 16}
evidence: https://github.com/AI-Hypercomputer/xpk/pull/532
confirmed: report
