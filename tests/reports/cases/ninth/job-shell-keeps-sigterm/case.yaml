# Transposed: the reporter's kind was AdaptDLJob.
what: >-
  The shell is process 1 and does not pass SIGTERM on, so the trainer is killed at the end of the grace period
  without the checkpoint that it writes on that signal.
effect: waste
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 19}
evidence: https://github.com/petuum/adaptdl/issues/105
confirmed: report
