what: >-
  primaryPodLabels uses the operator's old unprefixed label, which no pod carries now, so no metrics collector is
  injected and no trial reports a result.
effect: fails
targets: {katib: "0.19", training-operator: "1.9"}
where: {file: sweep.yaml, line: 20}
evidence: https://github.com/kubeflow/katib/pull/1808
confirmed: source
