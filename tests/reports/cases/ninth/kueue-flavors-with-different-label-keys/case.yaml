# Fixed in patch releases of 0.17 and 0.18.
what: >-
  This release matches each flavor against the label keys of all flavors in the group. The job selects on both
  keys and each flavor has only one, so it is never admitted.
effect: hangs
targets: {kueue: "0.16"}
where: {file: queues.yaml, line: 6}
evidence: https://github.com/kubernetes-sigs/kueue/pull/12487
confirmed: source
