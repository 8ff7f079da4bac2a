# Transposed: the reporter patched a ClusterRole, under patchesJson6902.
what: >-
  The patch's target gives a namespace, but a ClusterQueue has none. Nothing matches, kustomize says nothing,
  and production keeps the base's 8 GPUs of quota.
effect: silent
targets: {kueue: "0.14"}
check: overlays/prod
where: {file: overlays/prod/kustomization.yaml, line: 10}
evidence: https://github.com/sighupio/module-monitoring/pull/118
confirmed: ran
