apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: vision
resources:
  - set.yaml
configMapGenerator:
  - name: charts-launch
    files: [finetune.sh]
generatorOptions: {disableNameSuffixHash: true}
