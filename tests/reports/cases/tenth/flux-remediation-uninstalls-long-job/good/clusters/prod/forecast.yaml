apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: forecast-v3
  namespace: weather
spec:
  interval: 30m
  chart:
    spec:
      chart: ./charts/forecast
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  install:
    disableWait: true
    remediation: {retries: 5}
