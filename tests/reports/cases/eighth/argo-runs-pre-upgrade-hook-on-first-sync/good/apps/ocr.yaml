apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ocr
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/fleet.git
    targetRevision: main
    path: charts/ocr
  destination:
    server: https://kubernetes.default.svc
    namespace: vision
  syncPolicy:
    automated: {prune: true}
