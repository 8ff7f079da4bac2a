apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: variants
  namespace: argocd
spec:
  project: genomics
  source:
    repoURL: https://git.example.com/ml/platform.git
    targetRevision: main
    path: training
  destination:
    server: https://kubernetes.default.svc
    namespace: genomics
  syncPolicy:
    automated: {prune: true}
