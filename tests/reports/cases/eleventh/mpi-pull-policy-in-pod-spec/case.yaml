# The commit gives the fix; the harm is inferred from it.
what: >-
  imagePullPolicy is in the pod spec instead of the container, so the job is refused as having an unknown field.
effect: rejected
targets: {mpi-operator: "0.8"}
where: {file: job.yaml, line: 15}
evidence: https://github.com/awslabs/awsome-distributed-ai/commit/aebe5a07
confirmed: report
