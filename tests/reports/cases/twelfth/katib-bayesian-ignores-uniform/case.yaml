what: >-
  The service behind bayesianoptimization samples every double on a log scale, so the uniform distribution is
  ignored and most trials have tiny values.
effect: silent
targets: {katib: "0.19"}
where: {file: experiment.yaml, line: 9}
evidence: https://github.com/kubeflow/katib/pull/2689
confirmed: source
