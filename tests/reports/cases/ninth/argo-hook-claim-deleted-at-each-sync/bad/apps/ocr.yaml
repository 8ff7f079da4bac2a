apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ocr
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/platform.git
    targetRevision: main
    path: ocr
  destination:
    server: https://kubernetes.default.svc
    namespace: docs
  syncPolicy:
    automated: {prune: true}
