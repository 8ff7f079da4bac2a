apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../base]
patches:
  - path: quota.yaml
    target:
      group: kueue.x-k8s.io
      kind: ClusterQueue
      name: vision
