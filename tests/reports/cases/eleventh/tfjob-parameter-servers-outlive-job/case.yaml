# The report is older than the target, whose source has the same default.
what: >-
  Parameter servers never exit and the default clean-up policy is None, so they keep their CPUs and memory after
  the job succeeds.
effect: waste
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/kubeflow/trainer/issues/774
confirmed: source
