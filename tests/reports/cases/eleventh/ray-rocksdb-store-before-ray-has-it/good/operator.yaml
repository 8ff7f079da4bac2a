apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: kuberay-operator
  namespace: ray-system
spec:
  interval: 1h
  url: https://ray-project.github.io/kuberay-helm
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: kuberay-operator
  namespace: ray-system
spec:
  interval: 30m
  chart:
    spec:
      chart: kuberay-operator
      version: 1.7.0
      sourceRef: {kind: HelmRepository, name: kuberay-operator}
  values:
    featureGates:
      - {name: GCSFaultToleranceEmbeddedStorage, enabled: true}
