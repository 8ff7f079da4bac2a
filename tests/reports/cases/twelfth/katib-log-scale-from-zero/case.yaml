what: >-
  A log-uniform range starts at zero, so the suggestion service raises on the logarithm and no trial is created.
effect: hangs
targets: {katib: "0.19"}
where: {file: experiment.yaml, line: 17}
evidence: https://github.com/kubeflow/katib/issues/2678
confirmed: report
