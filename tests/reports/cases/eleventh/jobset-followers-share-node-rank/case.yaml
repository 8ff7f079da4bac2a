# Transposed: the reporter's gang served a model.
what: >-
  One template makes three followers and gives each node rank 1, so ranks 2 and 3 never join.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 50}
evidence: https://github.com/modelplaneai/modelplane/pull/384
confirmed: report
