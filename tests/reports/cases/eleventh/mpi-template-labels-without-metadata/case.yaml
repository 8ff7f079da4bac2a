# The commit gives the fix; the harm is inferred from it.
what: >-
  The worker template has labels with no metadata above them, so the job is refused as having an unknown field.
effect: rejected
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 25}
evidence: https://github.com/coreweave/nccl-tests/commit/cefa926
confirmed: report
