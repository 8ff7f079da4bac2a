what: >-
  Preemption is on, but the gang plugin spares every job that runs at its minAvailable, which is all of them, so
  the urgent job never displaces the routine one.
effect: silent
targets: {volcano: "1.8"}
where: {file: scheduler.yaml, line: 12}
evidence: https://github.com/volcano-sh/volcano/issues/3332
confirmed: source
