# Found in review and fixed by commit cd796ace.
what: >-
  NCCL_SOCKET_IFNAME excludes every interface that starts with eth, which is the only one that a pod has, so
  NCCL finds none to bootstrap over.
effect: fails
targets: {training-operator: "1.9"}
where: {file: video.yaml, line: 20}
evidence: https://github.com/awslabs/awsome-distributed-ai/pull/1035
confirmed: report
