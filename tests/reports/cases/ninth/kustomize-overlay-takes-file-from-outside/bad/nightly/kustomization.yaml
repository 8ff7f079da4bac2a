apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: llm-nightly
resources:
  - ../base/account.yaml
  - set.yaml
