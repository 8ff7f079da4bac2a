apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
helmCharts:
  - name: raypool
    releaseName: tuning
    namespace: recs
    valuesFile: tuning-values.yaml
