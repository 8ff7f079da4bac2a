# The original calls torchrun through a wrapper. The commit gives the fix; the harm is inferred from it.
what: >-
  Each pod starts two ranks but has one GPU, so the second rank has no device.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 24}
evidence: https://github.com/opendatahub-io/ilab-on-ocp/commit/e3a7e6a
confirmed: report
