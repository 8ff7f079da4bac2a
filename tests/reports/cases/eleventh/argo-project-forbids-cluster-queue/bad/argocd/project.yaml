apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: genomics
  namespace: argocd
spec:
  sourceRepos: [https://git.example.com/ml/platform.git]
  destinations:
    - server: https://kubernetes.default.svc
      namespace: genomics
