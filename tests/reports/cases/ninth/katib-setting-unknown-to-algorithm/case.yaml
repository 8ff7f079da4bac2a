what: >-
  Bayesian optimization has no setting called n_startup_trials, so the suggestion service refuses the settings and
  the experiment fails.
effect: fails
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 11}
evidence: https://github.com/kubeflow/katib/pull/1600
confirmed: source
