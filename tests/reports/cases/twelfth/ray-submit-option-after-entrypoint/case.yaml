# Transposed: the reporter ran the command from a terminal.
what: >-
  --working-dir comes after the entrypoint, so it goes to the script; the code is not uploaded and the head
  cannot find it.
effect: fails
targets: {kuberay: "1.4"}
where: {file: submit.yaml, line: 23}
evidence: https://github.com/ray-project/ray/issues/34561
confirmed: report
