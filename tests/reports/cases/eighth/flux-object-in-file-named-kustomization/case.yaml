# Transposed: the reporter delivered a database operator. The repair is to rename the file.
what: >-
  A Flux Kustomization is saved as kustomization.yaml, so kustomize takes it for the folder's own file and the
  cluster's root does not build.
effect: rejected
where: {file: clusters/prod/kustomization.yaml, line: 1}
evidence: https://github.com/fluxcd/flux2/issues/725
confirmed: ran
