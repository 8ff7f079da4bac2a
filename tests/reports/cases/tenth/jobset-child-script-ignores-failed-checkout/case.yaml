# Found by a review bot, before it ran.
what: >-
  The container's set -e does not reach the script that it starts with bash, so after a failed checkout training
  goes on with the default branch.
effect: silent
targets: {jobset: "0.12"}
where: {file: launcher.sh, line: 1}
evidence: https://github.com/AI-Hypercomputer/gpu-recipes/pull/275
confirmed: report
not_caught: >-
  Most sound scripts have set-up steps whose failure nothing checks. Only a hidden failure of the training itself is
  reported.
