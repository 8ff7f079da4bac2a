what: >-
  A trial that is stopped early counts as complete, so without retain its Job is deleted before its metrics are
  read and the trial has no observation.
effect: silent
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 21}
evidence: https://github.com/kubeflow/katib/issues/1377
confirmed: source
