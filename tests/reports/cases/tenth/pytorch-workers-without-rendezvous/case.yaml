# Found in review, before it ran.
what: >-
  With neither a Master nor an elasticPolicy the operator sets no rank and no address, so each torchrun is node
  0 on localhost and waits for a second node.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: pretrain.yaml, line: 8}
evidence: https://github.com/awslabs/awsome-distributed-ai/pull/1150
confirmed: source
