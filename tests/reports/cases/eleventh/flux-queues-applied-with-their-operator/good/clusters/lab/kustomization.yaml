apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - sync.yaml
  - ../../infrastructure/kueue
  - queues.yaml
