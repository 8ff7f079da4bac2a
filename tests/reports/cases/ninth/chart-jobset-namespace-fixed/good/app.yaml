apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: pretrain
  namespace: argocd
spec:
  project: default
  source: {repoURL: "https://git.example.com/llm/recipes.git", targetRevision: main, path: chart}
  destination: {server: "https://kubernetes.default.svc", namespace: llm}
