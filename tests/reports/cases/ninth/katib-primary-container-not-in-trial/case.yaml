what: >-
  primaryContainerName names no container of the trial, so the pod webhook refuses each pod and the trials stay
  Running with nothing started.
effect: hangs
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 18}
evidence: https://github.com/kubeflow/katib/pull/1560
confirmed: source
