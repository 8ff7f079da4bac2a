what: >-
  Kueue 0.2 copies a flavor's own labels into the job's node selector, so the chart's usual labels on the flavor
  leave the pod Pending with no node to match.
effect: hangs
targets: {kueue: "0.2"}
where: {file: templates/queues.yaml, line: 6}
evidence: https://github.com/kubernetes-sigs/kueue/issues/425
confirmed: source
twin_gets: [unserved-api, unserved-api, unserved-api]
not_caught: >-
  Only Kueue 0.2 copies a flavor's own labels, and trainlint knows Kueue from 0.6.
