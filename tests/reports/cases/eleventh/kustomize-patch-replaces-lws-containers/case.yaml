# Transposed: the reporter's workload was an Argo Rollout.
what: >-
  Kustomize has no merge key for a custom resource's lists, so a patch that sets the image replaces the
  container and drops its command, GPU and mounts.
effect: silent
targets: {lws: "0.7"}
check: overlays/prod
where: {file: overlays/prod/image.yaml, line: 10}
evidence: https://github.com/kubernetes-sigs/kustomize/issues/4600
confirmed: ran
