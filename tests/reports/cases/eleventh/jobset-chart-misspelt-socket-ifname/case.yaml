# Transposed: the reporter's chart made NCCL test pods. The commit gives the fix; the harm is inferred from it.
what: >-
  The values spell NCCL_SOCKET_IFNAME as NCCL_SOCKET_IFRAME. NCCL ignores it and chooses for itself among the
  host's interfaces.
effect: silent
targets: {jobset: "0.12"}
where: {file: values.yaml, line: 5}
evidence: https://github.com/GoogleCloudPlatform/ai-infra-cluster-provisioning/commit/07bdd5f
confirmed: report
