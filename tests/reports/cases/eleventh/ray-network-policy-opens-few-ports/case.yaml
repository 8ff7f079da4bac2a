# Transposed: the reporter's Ray cluster was made of Deployments.
what: >-
  The policy lets Ray's pods reach each other on a few fixed ports only, but raylets and workers listen on
  others, so jobs hang.
effect: hangs
where: {file: policy.yaml, line: 14}
evidence: https://github.com/ray-project/ray/pull/32831
confirmed: report
not_caught: >-
  Ray's ports can be fixed in several ways, so a policy that opens a range is taken to cover them.
