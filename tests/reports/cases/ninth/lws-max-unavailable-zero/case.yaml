# Needs the MaxUnavailableStatefulSet gate, which 1.35.0 turns on.
what: >-
  The set hands maxUnavailable: 0 to its leader StatefulSet, which the API server refuses, so no pod is ever
  created and only the controller's log says why.
effect: hangs
targets: {lws: "0.8", kubernetes: "1.35"}
where: {file: set.yaml, line: 12}
evidence: https://github.com/kubernetes-sigs/lws/issues/776
confirmed: report
