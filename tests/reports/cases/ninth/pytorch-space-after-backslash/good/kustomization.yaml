apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: llm
resources: [job.yaml]
configMapGenerator:
  - name: sft-launch
    files: [sft.sh]
    options: {disableNameSuffixHash: true}
