# The pattern is gone in 1.15.
what: >-
  The CRD of Volcano 1.14 holds highestTierName to the pattern of a DNS name, so a tier named like a label key is
  refused.
effect: rejected
targets: {volcano: "1.14"}
where: {file: job.yaml, line: 13}
evidence: https://github.com/volcano-sh/volcano/issues/5233
confirmed: source
