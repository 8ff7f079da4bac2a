managerConfig: |
  apiVersion: config.kueue.x-k8s.io/v1beta1
  kind: Configuration
  integrations:
    frameworks:
      - batch/job
      - kubeflow.org/mpijob
      - ray.io/rayjob
