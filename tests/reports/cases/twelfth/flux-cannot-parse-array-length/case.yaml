# Transposed: the script was in a nightly CronJob. The expansion is ours; the report names only its class.
what: >-
  Post-build substitution cannot parse the array length in the bash script, so the Kustomization fails with "bad
  substitution" and nothing is applied.
effect: rejected
targets: {flux: "2.9"}
where: {file: training/job.yaml, line: 20}
evidence: a public pull request in a personal repo
confirmed: report
