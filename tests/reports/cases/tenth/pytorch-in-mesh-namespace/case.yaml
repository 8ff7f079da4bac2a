what: >-
  The namespace injects Istio's proxy and the pods do not opt out, so the proxy sits between the ranks and
  outlives them, and the job never ends.
effect: hangs
targets: {training-operator: "1.6", kubernetes: "1.25"}
where: {file: digits.yaml, line: 13}
evidence: https://github.com/kubeflow/trainer/issues/1637
confirmed: report
