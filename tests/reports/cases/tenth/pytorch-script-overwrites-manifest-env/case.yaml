# Transposed: the review was of a two-node serving workload.
what: >-
  The script exports NCCL_DEBUG from another variable whatever the pod sets, so the manifest's INFO has no
  effect and the fabric's log lines never appear.
effect: silent
targets: {training-operator: "1.9"}
where: {file: experts.yaml, line: 20}
evidence: https://github.com/awslabs/awsome-distributed-ai/pull/1256
confirmed: report
