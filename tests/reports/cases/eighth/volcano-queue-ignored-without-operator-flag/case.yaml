# Transposed: the reporter's kind was MPIJob v1, under the same operator.
what: >-
  The operator runs without --gang-scheduler-name, so it makes no PodGroup and ignores the job's queue; Volcano
  schedules the pods in the default queue.
effect: silent
targets: {training-operator: "1.8", volcano: "1.10"}
where: {file: platform/operator.yaml, line: 19}
evidence: https://github.com/kubeflow/trainer/issues/2325
confirmed: report
