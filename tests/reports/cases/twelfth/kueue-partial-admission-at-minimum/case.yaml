# Fixed in 0.8.2, so the target is the minor release before.
what: >-
  The quota fits exactly the minimum parallelism. Kueue admits the Job at that size, but its webhook wants the
  minimum below the parallelism, so the Job stays suspended.
effect: hangs
targets: {kueue: "0.7"}
where: {file: job.yaml, line: 9}
evidence: https://github.com/kubernetes-sigs/kueue/issues/3140
confirmed: source
twin_gets: [known-defect]
not_caught: >-
  Both twins meet another defect of this release's partial admission, which is reported.
