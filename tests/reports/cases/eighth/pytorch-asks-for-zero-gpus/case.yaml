# The reporter's manifest was a HyperPodPyTorchJob written by a CLI; the pod template is what matters. The report
# names the wrong request, and the failure is inferred.
what: >-
  The pods of an NCCL job ask for zero GPUs, so its ranks have no device.
effect: fails
targets: {training-operator: "1.9"}
where: {file: summaries.yaml, line: 21}
evidence: https://github.com/aws/sagemaker-hyperpod-cli/issues/317
confirmed: report
