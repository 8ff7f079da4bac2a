# Transposed: the report is about an OptimizationJob served by Katib's suggestion service.
what: >-
  Grid search needs a step to list the values of a double, so the suggestion service raises an error and no
  trial starts.
effect: fails
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 15}
evidence: https://github.com/kubeflow/trainer/issues/3862
confirmed: source
