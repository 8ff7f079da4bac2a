# The reporter ran helm by hand. Fixed in 0.13.4.
what: >-
  Chart 0.13.3 binds a role to the fixed account kueue-controller-manager, so under another release name the
  controller crashes and no job is admitted.
effect: fails
targets: {kueue: "0.13"}
where: {file: operator/kueue.yaml, line: 23}
evidence: https://github.com/kubernetes-sigs/kueue/issues/6797
confirmed: source
not_caught: >-
  The fault is in one patch release of a chart that the repo does not hold.
