# The report had one node; with two the harm shows.
what: >-
  The command replaces the launcher's and has no mpirun, so one Python process trains on the launcher while the
  other node idles in sshd.
effect: waste
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 10}
evidence: https://github.com/opendatahub-io/distributed-workloads/commit/3939b81d
confirmed: source
