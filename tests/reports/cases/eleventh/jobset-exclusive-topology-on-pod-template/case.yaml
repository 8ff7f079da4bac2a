# The commit gives the fix; the harm is inferred from it.
what: >-
  The exclusive-topology annotation is on the pod template, but JobSet reads it only on the set or the Job
  template. The slices are not kept to one node pool each, so their pods can mix and JAX cannot form a slice.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 19}
evidence: https://github.com/AI-Hypercomputer/xpk/pull/1122
confirmed: source
