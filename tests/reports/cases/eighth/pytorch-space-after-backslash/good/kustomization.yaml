apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: llm
resources:
  - maths.yaml
configMapGenerator:
  - name: maths-launch
    files: [launch.sh]
generatorOptions: {disableNameSuffixHash: true}
