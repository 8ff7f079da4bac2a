# The original MPIJob is a Go template that starts Neuron's collective test.
what: >-
  The chart makes four workers and asks for ranks on all of them, but the launcher lists only the first two
  hosts, so mpirun lacks the slots.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: templates/job.yaml, line: 22}
evidence: https://github.com/aws/aws-k8s-tester/pull/577
confirmed: report
not_caught: >-
  The list of hosts is made by awk programs that the launch model does not follow.
