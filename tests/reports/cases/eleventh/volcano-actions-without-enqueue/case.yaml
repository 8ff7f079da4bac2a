# Later releases make enqueue optional.
what: >-
  The scheduler's actions leave out enqueue, and allocate skips a Pending pod group, so no job ever gets pods.
effect: hangs
targets: {volcano: "1.6"}
where: {file: scheduler.yaml, line: 8}
evidence: https://github.com/volcano-sh/volcano/pull/418
confirmed: source
