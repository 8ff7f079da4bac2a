apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: recs
configMapGenerator:
  - name: hyperparameters
    literals: [FACTORS=128]
helmCharts:
  - name: trainer
    releaseName: towers
