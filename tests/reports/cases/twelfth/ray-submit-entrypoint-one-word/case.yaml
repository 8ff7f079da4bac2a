# Transposed: the reporter ran the command from a terminal. ray-project/ray pull 25519 confirms the cause.
what: >-
  The whole entrypoint is one argument of ray job submit, which quotes it, so the shell on the head looks for a
  program of that name.
effect: fails
targets: {kuberay: "1.4"}
where: {file: submit.yaml, line: 21}
evidence: https://github.com/ray-project/ray/issues/25886
confirmed: report
