# The report calls it silent; by the source, a trial template that uses the parameter cannot be filled.
what: >-
  The Optuna service has no branch for a normal distribution, so it never suggests the parameter and no trial
  can be built.
effect: hangs
targets: {katib: "0.19"}
where: {file: experiment.yaml, line: 19}
evidence: https://github.com/kubeflow/katib/issues/2665
confirmed: source
not_caught: >-
  No rule knows yet which distributions the Optuna service lacks.
