# Read from the fix commit.
what: >-
  The JobSet's label names a LocalQueue that the blueprint does not create, so it stays suspended.
effect: hangs
targets: {kueue: "0.11", jobset: "0.8"}
where: {file: set.yaml, line: 7}
evidence: https://github.com/GoogleCloudPlatform/cluster-toolkit/commit/bae04b37d
confirmed: report
