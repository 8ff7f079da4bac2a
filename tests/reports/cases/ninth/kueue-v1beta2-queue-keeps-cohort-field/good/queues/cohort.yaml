apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  name: shared
