# The report predates the launcher Job; a backoffLimit of 0 gives the same single try. The repair is the later
# field.
what: >-
  The launcher starts with the workers and may not retry, so the job fails whenever a worker is still pulling
  its image.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: folding.yaml, line: 8}
evidence: https://github.com/kubeflow/mpi-operator/issues/386
confirmed: report
