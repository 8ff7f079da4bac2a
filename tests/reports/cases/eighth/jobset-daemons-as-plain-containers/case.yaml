# Found in review, before it ran.
what: >-
  Pathways' resource manager and proxy are plain containers beside the trainer and never exit, so the head job
  never completes and the TPUs stay held.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 19}
evidence: https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/5431
confirmed: report
