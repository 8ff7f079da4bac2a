apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: vision
resources:
  - job.yaml
configMapGenerator:
  - name: scenes-launch
    files: [launch.sh]
generatorOptions: {disableNameSuffixHash: true}
