what: >-
  Ray Train of this version puts the trainer's one CPU beside the first worker's two, and no pod has three CPUs,
  so the placement group never fits.
effect: hangs
targets: {kuberay: "1.2"}
where: {file: job.yaml, line: 41}
evidence: https://github.com/GoogleCloudPlatform/kubernetes-engine-samples/pull/1543
confirmed: report
not_caught: >-
  The size of the bundle is worked out by the Python program and by its release of Ray Train, and a check runs
  neither.
