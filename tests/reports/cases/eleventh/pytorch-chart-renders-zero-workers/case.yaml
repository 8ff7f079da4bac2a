# The reporter's PyTorchJob came from a Flyte plugin; a chart stands in for it.
what: >-
  With one node the chart renders a Worker of zero replicas, whose pod the operator creates and deletes in a
  loop.
effect: waste
targets: {training-operator: "1.7"}
where: {file: templates/job.yaml, line: 28}
evidence: https://github.com/flyteorg/flyte/issues/5417
confirmed: source
