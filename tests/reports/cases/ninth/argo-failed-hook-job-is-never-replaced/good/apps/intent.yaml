apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: intent
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/platform.git
    targetRevision: main
    path: charts/intent
  destination:
    server: https://kubernetes.default.svc
    namespace: nlp
  syncPolicy:
    automated: {prune: true}
