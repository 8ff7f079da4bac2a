what: >-
  JobSet makes its Jobs Indexed, and an Indexed Job needs completions, so the API server refuses the child Job
  and no pod starts.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 12}
evidence: https://github.com/kubernetes-sigs/jobset/issues/241
confirmed: source
