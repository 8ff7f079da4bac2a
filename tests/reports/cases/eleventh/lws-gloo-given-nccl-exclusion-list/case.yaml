# Transposed: the reporter's set served a model.
what: >-
  GLOO_SOCKET_IFNAME holds NCCL's exclusion list, but Gloo takes only interface names, so it finds no address
  for ^lo and the group restarts for ever.
effect: fails
targets: {lws: "0.7"}
where: {file: set.yaml, line: 21}
evidence: https://github.com/aws-samples/aws-do-eks/commit/7b4cff5
confirmed: report
