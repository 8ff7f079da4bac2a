what: >-
  The workers share the node's network and start sshd on port 22, which the node's own sshd holds, so they crash
  with the address in use.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 23}
evidence: a public commit in a personal repo
confirmed: report
not_caught: >-
  The image's own sshd config may name another port, as that of the operator's base image does. A command that
  leaves sshd on 22 is reported.
