# Transposed: the reporter's apps were services. The report shows the error and a repair by quotes, not how the
# value came to be null.
what: >-
  A substitution variable is left blank, which is null and not an empty string, so the server-side dry run
  refuses the Flux Kustomization and the job is never applied.
effect: rejected
where: {file: clusters/prod/training.yaml, line: 14}
evidence: https://github.com/hmcts/cnp-flux-config/pull/22370
confirmed: report
