apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [profile.yaml, secret.yaml, job.yaml]
