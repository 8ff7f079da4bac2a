# Transposed: the reporter's pods were document-processing workers.
what: >-
  GKE mounts the driver at /usr/local/nvidia/lib64 and the plain Python image does not search there, so PyTorch
  finds no GPU and trains on the CPU.
effect: waste
where: {file: job.yaml, line: 14}
evidence: https://github.com/bayesimpact/bayes-platform/pull/793
confirmed: report
not_caught: >-
  Only a Dockerfile shows the image's base, and Dockerfiles are not read. The public base image itself is reported.
