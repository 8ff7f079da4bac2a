apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - flavor.yaml
  - biology/queues.yaml
  - physics/queues.yaml
  - physics/job.yaml
