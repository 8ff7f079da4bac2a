what: >-
  A pod takes its CPU from one flavor and its GPU from another, and the two set the same node label to different
  values. Either may win, and with the CPU pool's value the pod stays Pending.
effect: hangs
targets: {kueue: "0.19"}
where: {file: queues.yaml, line: 6}
evidence: https://github.com/kubernetes-sigs/kueue/issues/14409
confirmed: source
