# The reporter's sshd configuration was in the image; here it is mounted.
what: >-
  The workers' sshd keeps StrictModes on, and the operator's Secret volume makes /root/.ssh world-writable, so
  sshd refuses the key and mpirun fails.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: sshd.yaml, line: 10}
evidence: https://github.com/kubeflow/mpi-operator/issues/424
confirmed: source
