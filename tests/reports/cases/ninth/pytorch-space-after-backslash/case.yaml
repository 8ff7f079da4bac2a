# Transposed: the reporter ran the script outside Kubernetes.
what: >-
  A space follows one line continuation in the mounted script, so torchrun loses the later arguments and the
  shell runs the next line as a command.
effect: fails
targets: {training-operator: "1.9"}
where: {file: sft.sh, line: 4}
evidence: a public issue in a personal repo
confirmed: report
