apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: bio
resources:
  - set.yaml
configMapGenerator:
  - name: cells-accelerate
    files: [accelerate.yaml]
generatorOptions: {disableNameSuffixHash: true}
