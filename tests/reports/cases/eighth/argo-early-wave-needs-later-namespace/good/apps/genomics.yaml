apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: genomics
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/fleet.git
    targetRevision: main
    path: genomics
  destination:
    server: https://kubernetes.default.svc
    namespace: kubeflow
  syncPolicy:
    automated: {prune: true}
    retry:
      limit: 10
      backoff: {duration: 15s, factor: 2, maxDuration: 5m}
