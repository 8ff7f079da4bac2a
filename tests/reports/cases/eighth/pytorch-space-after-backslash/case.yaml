# Transposed from a script on one machine.
what: >-
  A space follows one line continuation, so the command ends early with a blank argument and the remaining
  overrides become a command that is not found.
effect: fails
targets: {training-operator: "1.9"}
where: {file: launch.sh, line: 4}
evidence: a public issue in a personal repo
confirmed: ran
