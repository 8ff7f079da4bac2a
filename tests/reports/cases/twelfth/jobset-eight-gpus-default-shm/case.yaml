what: >-
  The eight ranks of each pod share the default 64 MiB /dev/shm, so NCCL cannot create its segments and the first
  collective fails.
effect: fails
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 21}
evidence: https://github.com/AI-Hypercomputer/xpk/pull/965
confirmed: report
