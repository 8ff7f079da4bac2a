# Transposed: the thread is about Jobs of any purpose.
what: >-
  The Job has generateName and no name, which kustomize cannot load, so the build fails.
effect: rejected
where: {file: job.yaml, line: 4}
evidence: https://github.com/kubernetes-sigs/kustomize/issues/641
confirmed: ran
