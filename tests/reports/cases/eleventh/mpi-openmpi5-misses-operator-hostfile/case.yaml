# The image tag stands for the Open MPI release. The commit gives the fix; the harm is inferred from it.
what: >-
  The operator names its hostfile in an ORTE variable, but Open MPI 5 launches through PRRTE and does not read
  it. mpirun sees no workers and lacks the slots.
effect: fails
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 18}
evidence: https://github.com/NVIDIA/JAX-Toolbox/pull/2160
confirmed: report
