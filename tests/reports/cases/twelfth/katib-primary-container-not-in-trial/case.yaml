# The trial of the reporter was an XGBoostJob, on an older release.
what: >-
  primaryContainerName names no container of the trial, so the injection of the metrics collector fails and no
  pod is created.
effect: hangs
targets: {katib: "0.19"}
where: {file: experiment.yaml, line: 20}
evidence: https://github.com/kubeflow/katib/issues/1738
confirmed: report
