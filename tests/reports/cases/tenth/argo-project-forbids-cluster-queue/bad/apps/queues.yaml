apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: queues
  namespace: argocd
spec:
  project: ml
  source:
    repoURL: https://git.example.com/ml/platform.git
    targetRevision: main
    path: queues
  destination: {server: "https://kubernetes.default.svc", namespace: ml}
  syncPolicy:
    automated: {prune: true}
