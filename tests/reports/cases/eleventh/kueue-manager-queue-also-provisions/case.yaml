what: >-
  The manager's queue has both a MultiKueue check and a ProvisioningRequest check, so Kueue marks it inactive
  and admits nothing.
effect: hangs
targets: {kueue: "0.19"}
where: {file: queues.yaml, line: 15}
evidence: https://github.com/kubernetes-sigs/kueue/pull/8451
confirmed: source
