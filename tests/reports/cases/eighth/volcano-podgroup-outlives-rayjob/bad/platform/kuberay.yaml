apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: kuberay
  namespace: flux-system
spec:
  interval: 1h
  url: https://ray-project.github.io/kuberay-helm/
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: kuberay-operator
  namespace: flux-system
spec:
  interval: 1h
  chart:
    spec:
      chart: kuberay-operator
      version: 1.5.1
      sourceRef: {kind: HelmRepository, name: kuberay}
  values:
    batchScheduler: {name: volcano}
    featureGates:
      - {name: RayJobDeletionPolicy, enabled: true}
