# Fixed in 0.14.
what: >-
  Katib 0.13 looks for every trial parameter's reference among the search parameters, the trial's own name
  included, so the webhook refuses the experiment.
effect: rejected
targets: {katib: "0.13"}
where: {file: sweep.yaml, line: 20}
evidence: https://github.com/kubeflow/katib/issues/1844
confirmed: source
