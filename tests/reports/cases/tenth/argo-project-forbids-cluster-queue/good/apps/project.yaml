apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: ml
  namespace: argocd
spec:
  sourceRepos: [https://git.example.com/ml/platform.git]
  destinations:
    - {server: "https://kubernetes.default.svc", namespace: ml}
  clusterResourceWhitelist:
    - {group: "", kind: Namespace}
    - {group: kueue.x-k8s.io, kind: ClusterQueue}
    - {group: kueue.x-k8s.io, kind: ResourceFlavor}
