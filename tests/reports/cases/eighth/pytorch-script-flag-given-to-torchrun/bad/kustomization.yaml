apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: vision
resources:
  - digits.yaml
configMapGenerator:
  - name: digits-launch
    files: [launch.sh]
generatorOptions: {disableNameSuffixHash: true}
