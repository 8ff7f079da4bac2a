# Fixed upstream by pull 13375; the target is a release from before it.
what: >-
  The namespace has a LocalQueue called default but not the label that Kueue selects. The webhook queues and
  suspends the Job, and the controller ignores it for ever.
effect: hangs
targets: {kueue: "0.16"}
where: {file: namespace.yaml, line: 5}
evidence: https://github.com/kubernetes-sigs/kueue/issues/13374
confirmed: source
not_caught: >-
  No rule covers this yet. A job with the queue label in such a namespace is reported.
