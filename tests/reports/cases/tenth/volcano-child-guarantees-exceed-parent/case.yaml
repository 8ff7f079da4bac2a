what: >-
  The two child queues are guaranteed 80 CPUs and their parent 64. The queues are accepted, but the capacity
  plugin's check of the tree fails in every session and no job is scheduled.
effect: hangs
targets: {volcano: "1.13"}
where: {file: queues.yaml, line: 9}
evidence: https://github.com/volcano-sh/volcano/issues/4818
confirmed: source
