# Transposed: the original pinged the address. The commit gives the fix; the harm is inferred from it.
what: >-
  The address of rank 0 lacks the pod index after the job index, so it never resolves.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 27}
evidence: https://github.com/kubernetes-sigs/jobset/commit/7b4a1e05
confirmed: source
