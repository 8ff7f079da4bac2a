# Transposed: the reporter's selector was a router's, in front of an inference set.
what: >-
  Only the leader serves, but the Service selects every pod of the set, so requests that reach a worker fail.
effect: fails
targets: {lws: "0.7"}
where: {file: service.yaml, line: 7}
evidence: https://github.com/ome-projects/ome/pull/138
confirmed: report
not_caught: >-
  All pods have one template, and only the program knows that rank 0 alone listens on the port.
