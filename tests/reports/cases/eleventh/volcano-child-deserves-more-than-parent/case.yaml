what: >-
  The parent queue sets only a capability, so its deserved share is zero and the webhook refuses a child that
  sets one.
effect: rejected
targets: {volcano: "1.15"}
where: {file: queues.yaml, line: 7}
evidence: https://github.com/volcano-sh/website/pull/543
confirmed: source
