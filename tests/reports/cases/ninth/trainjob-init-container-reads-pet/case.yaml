# The report is the proposal that later added envInjection.
what: >-
  Only the trainer container gets the PET_ variables, so the preflight init container that reads them fails and
  training never starts.
effect: fails
targets: {trainer: "2.2"}
where: {file: runtime.yaml, line: 27}
evidence: https://github.com/kubeflow/trainer/pull/3417
confirmed: source
