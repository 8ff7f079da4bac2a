what: >-
  In this release a pod with restartPolicy ExitCode that is deleted (exit 137) fails the whole TFJob instead of
  being restarted.
effect: fails
targets: {training-operator: "1.4"}
where: {file: job.yaml, line: 50}
evidence: https://github.com/kubeflow/trainer/issues/1560
confirmed: source
twin_gets: [evaluator-deleted-early]
