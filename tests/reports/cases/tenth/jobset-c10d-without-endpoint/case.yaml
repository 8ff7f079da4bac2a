# Transposed: the report names no scheduler.
what: >-
  The c10d rendezvous has no endpoint, so each pod waits on localhost until it times out.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 26}
evidence: https://github.com/pytorch/pytorch/pull/116304
confirmed: report
