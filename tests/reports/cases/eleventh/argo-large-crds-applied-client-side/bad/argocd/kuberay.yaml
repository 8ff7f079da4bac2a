apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: kuberay
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://ray-project.github.io/kuberay-helm
    chart: kuberay-operator
    targetRevision: 1.7.0
  destination:
    server: https://kubernetes.default.svc
    namespace: ray-system
  syncPolicy:
    automated: {prune: true}
    syncOptions:
      - CreateNamespace=true
