# Transposed from a SageMaker image's entry point.
what: >-
  The launch script stays PID 1 and does not pass SIGTERM on, so the handler that saves a checkpoint never runs
  and an eviction loses the work.
effect: waste
targets: {kubernetes: "1.34"}
where: {file: scripts.yaml, line: 10}
evidence: https://github.com/aws/deep-learning-containers/issues/632
confirmed: report
