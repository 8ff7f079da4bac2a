# The reporter ran a development build between 0.5 and 0.6.
what: >-
  Kueue manages jobs without a queue name, so it also suspends the submitter Job of the admitted RayJob, which
  never starts.
effect: hangs
targets: {kueue: "0.5", kuberay: "1.0"}
where: {file: kueue.yaml, line: 10}
evidence: https://github.com/kubernetes-sigs/kueue/issues/1568
confirmed: report
not_caught: >-
  Kueue 0.5 is older than every known release.
