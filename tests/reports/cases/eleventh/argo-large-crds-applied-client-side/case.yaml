# Transposed: the reporter's operator was Kyverno.
what: >-
  Argo CD applies on the client side by default and copies each object into an annotation. KubeRay's CRDs exceed
  the 256 KiB limit, so they are refused and no Ray cluster can be made.
effect: rejected
targets: {argo-cd: "3.1", kuberay: "1.7"}
where: {file: argocd/kuberay.yaml, line: 18}
evidence: https://github.com/redhat-appstudio/infra-deployments/pull/5286
confirmed: source
