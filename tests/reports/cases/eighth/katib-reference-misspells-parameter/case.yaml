what: >-
  A trial parameter refers to num-block, but the parameter is num-blocks. It once hung without an event; the
  webhook now refuses it.
effect: rejected
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 19}
evidence: https://github.com/kubeflow/katib/issues/1663
confirmed: source
