apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: llm
resources:
  - job.yaml
configMapGenerator:
  - name: dialog-launch
    files: [finetune.sh]
generatorOptions: {disableNameSuffixHash: true}
