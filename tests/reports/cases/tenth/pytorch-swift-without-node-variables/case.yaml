# Transposed: the reporter used a cloud's training service that sets the same names. The operator version is
# inferred: from 1.7 on, torchrun fills the gap from the PET_ variables.
what: >-
  swift reads NNODES and NODE_RANK, but the operator sets WORLD_SIZE and RANK, so each pod launches as the only
  node and they never form one group.
effect: fails
targets: {training-operator: "1.6"}
where: {file: sft.yaml, line: 20}
evidence: https://github.com/modelscope/ms-swift/pull/8413
confirmed: report
