apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: lexicon
  namespace: nlp
spec:
  interval: 30m
  timeout: 7h
  chart:
    spec:
      chart: ./charts/lexicon
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
