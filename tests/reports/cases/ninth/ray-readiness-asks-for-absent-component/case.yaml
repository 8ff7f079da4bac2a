what: >-
  The head's readiness probe asks ray health-check for a component that Ray never starts, so the head never
  becomes ready.
effect: hangs
targets: {kuberay: "1.6"}
where: {file: cluster.yaml, line: 16}
evidence: a public commit in a personal repo
confirmed: report
not_caught: >-
  The manifest does not show which components report their health to Ray, so a name cannot be told to be wrong.
