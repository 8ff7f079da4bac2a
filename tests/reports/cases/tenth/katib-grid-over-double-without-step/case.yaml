what: >-
  Grid search needs a step for a parameter of type double. Without one the suggestion service refuses the
  settings and the experiment fails before its first trial.
effect: fails
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 15}
evidence: https://github.com/kubeflow/katib/pull/812
confirmed: source
