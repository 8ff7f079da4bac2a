apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: spam
  namespace: mail
spec:
  interval: 30m
  timeout: 1h
  install: {disableWait: true}
  upgrade: {disableWait: true}
  chart:
    spec:
      chart: ./charts/spam
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
