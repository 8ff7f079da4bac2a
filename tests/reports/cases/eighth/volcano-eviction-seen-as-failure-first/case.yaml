# The cause is read from the controller's pod handler; the repair is not in the excerpt.
what: >-
  An evicted pod turns Failed before it is gone, so the PodFailed policy fires first and a preempted job is
  terminated instead of restarted.
effect: fails
targets: {volcano: "1.15"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/volcano-sh/volcano/issues/5885
confirmed: source
