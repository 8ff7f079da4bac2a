apiVersion: v1
kind: Namespace
metadata:
  name: kueue-system
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: kueue
  namespace: kueue-system
spec:
  type: oci
  interval: 1h
  url: oci://registry.k8s.io/kueue/charts
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: kueue
  namespace: kueue-system
spec:
  interval: 30m
  chart:
    spec:
      chart: kueue
      version: 0.14.4
      sourceRef: {kind: HelmRepository, name: kueue}
