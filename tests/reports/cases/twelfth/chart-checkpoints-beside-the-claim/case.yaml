# Transposed: the reporter's chart ran a database replicator.
what: >-
  The chart mounts its claim at /data but defaults the checkpoint folder to /app, so a replaced pod finds no
  checkpoint and starts from the beginning.
effect: silent
where: {file: values.yaml, line: 2}
evidence: https://github.com/kurrent-io/replicator/issues/104
confirmed: report
