what: >-
  The pods drive eight GPUs each with the default 64 MiB of /dev/shm, so NCCL cannot create its shared segments.
effect: fails
targets: {jobset: "0.8"}
where: {file: set.yaml, line: 21}
evidence: https://github.com/AI-Hypercomputer/xpk/issues/492
confirmed: report
