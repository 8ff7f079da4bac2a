apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: queues
  namespace: flux-system
spec:
  interval: 10m
  path: ./queues
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  retryInterval: 1m
  dependsOn:
    - name: flux-system
