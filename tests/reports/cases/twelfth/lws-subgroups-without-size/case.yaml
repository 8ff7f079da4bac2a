what: >-
  subGroupPolicy has no subGroupSize. The schema allows that, but the validating webhook panics on it and the
  set is refused.
effect: rejected
targets: {lws: "0.8"}
where: {file: set.yaml, line: 10}
evidence: https://github.com/kubernetes-sigs/lws/pull/932
confirmed: source
