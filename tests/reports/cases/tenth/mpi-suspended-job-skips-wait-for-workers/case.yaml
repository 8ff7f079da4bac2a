# The upstream fix is still open; the good twin waits in the launcher.
what: >-
  A job that starts suspended has no workers to wait for, so its launcher is created at once and, on admission,
  starts together with the workers. With no retry, mpirun fails on workers that are not up.
effect: fails
targets: {mpi-operator: "0.8", kueue: "0.19"}
where: {file: job.yaml, line: 10}
evidence: https://github.com/kubeflow/mpi-operator/pull/868
confirmed: source
