# Transposed: the reporter's Job imported configuration.
what: >-
  nindent puts limits beside resources instead of under it, so the container has an unknown field and the
  install is refused.
effect: rejected
where: {file: chart/templates/job.yaml, line: 17}
evidence: https://github.com/adorsys/keycloak-config-cli/issues/821
confirmed: ran
