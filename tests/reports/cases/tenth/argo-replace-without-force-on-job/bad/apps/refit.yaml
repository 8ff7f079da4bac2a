# Synced by hand; each sync is to fit the model afresh.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: refit
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/ml/platform.git
    targetRevision: main
    path: refit
  destination: {server: "https://kubernetes.default.svc", namespace: pricing}
