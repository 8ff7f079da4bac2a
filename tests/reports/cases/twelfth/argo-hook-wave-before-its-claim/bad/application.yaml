apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: training
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/training.git
    targetRevision: main
    path: training
  destination:
    server: https://kubernetes.default.svc
    namespace: ml
