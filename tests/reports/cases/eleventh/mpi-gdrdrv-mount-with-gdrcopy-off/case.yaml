# Transposed: the reporter used bare pods with sshd, and Terraform for the operator.
what: >-
  The workers mount /dev/gdrdrv as a character device, but the GPU Operator's values turn gdrcopy off. The
  device does not exist and the pods never start.
effect: hangs
targets: {mpi-operator: "0.8"}
where: {file: jobs/bench.yaml, line: 37}
evidence: https://github.com/littlemex/distributed-ai/commit/bfe1c82
confirmed: report
not_caught: >-
  A node's image may load the driver, whatever the GPU Operator's values say.
