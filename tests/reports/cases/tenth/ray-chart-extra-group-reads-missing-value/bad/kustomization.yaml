apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
helmCharts:
  - name: pool
    releaseName: tuning
    namespace: recs
    valuesFile: tuning-values.yaml
