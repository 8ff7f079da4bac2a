apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: tracker
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/platform.git
    targetRevision: main
    path: charts/tracker
  destination:
    server: https://kubernetes.default.svc
    namespace: video
  syncPolicy:
    automated: {prune: true}
