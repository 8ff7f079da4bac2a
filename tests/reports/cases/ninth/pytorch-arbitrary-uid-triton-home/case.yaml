# OpenShift assigned the reporter's user id; here it is written out.
what: >-
  The pod runs as a user that the image does not know, so its home is / and Triton cannot create /.triton for
  the quantized kernels.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 20}
evidence: https://github.com/foundation-model-stack/fms-hf-tuning/issues/367
confirmed: report
