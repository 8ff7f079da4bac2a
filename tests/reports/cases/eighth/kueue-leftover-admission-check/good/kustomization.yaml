apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [flavor.yaml, cluster-queue.yaml, local-queue.yaml, job.yaml]
