apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
helmCharts:
  - name: retrain
    releaseName: nightly
    namespace: feeds
    valuesFile: nightly-values.yaml
