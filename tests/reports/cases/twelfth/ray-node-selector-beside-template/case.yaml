# The level of the misplaced key is inferred from the wording of the report. With strict field validation it is
# rejected.
what: >-
  The node selector is on the worker group, not in its pod spec, so it is dropped; GKE Autopilot needs it for a
  GPU pod and no worker appears.
effect: hangs
targets: {kuberay: "1.2"}
where: {file: cluster.yaml, line: 24}
evidence: https://github.com/ray-project/ray/issues/50298
confirmed: report
