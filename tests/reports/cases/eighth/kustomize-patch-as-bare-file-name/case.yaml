# Transposed: the reporter's workload was a Deployment.
what: >-
  One entry under patches is a bare file name beside one with a path key, so the overlay does not build.
effect: rejected
targets: {training-operator: "1.9"}
check: overlays/prod
where: {file: overlays/prod/kustomization.yaml, line: 7}
evidence: https://github.com/redhat-appstudio/infra-deployments/pull/1743
confirmed: ran
