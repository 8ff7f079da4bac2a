apiVersion: v1
kind: ConfigMap
metadata:
  name: kueue-manager-config
  namespace: kueue-system
data:
  controller_manager_config.yaml: |
    apiVersion: config.kueue.x-k8s.io/v1beta1
    kind: Configuration
    manageJobsWithoutQueueName: false
    integrations:
      frameworks: [batch/job, ray.io/rayjob]
