# Found by a review bot, before it ran.
what: >-
  A double quote inside python -c "..." ends the shell string early, so the program is cut into pieces and the
  job fails.
effect: fails
targets: {kuberay: "1.5"}
where: {file: job.yaml, line: 13}
evidence: https://github.com/ray-project/kuberay/pull/4359
confirmed: report
not_caught: >-
  No rule parses the Python of an entrypoint, and the shell's quotes are balanced.
