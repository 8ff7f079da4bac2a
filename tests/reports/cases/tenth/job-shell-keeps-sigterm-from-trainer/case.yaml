# Transposed: the reporter's pods were SkyPilot's. Its pull request 9064 confirms the cause.
what: >-
  bash is process 1 and does not pass SIGTERM to the trainer, so on a drain the checkpoint is never written and
  the pod is killed when the grace period ends.
effect: silent
targets: {kubernetes: "1.33"}
where: {file: script.yaml, line: 10}
evidence: https://github.com/skypilot-org/skypilot/issues/5041
confirmed: report
