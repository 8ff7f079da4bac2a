# Transposed: the set ran an inference server and was made by an operator.
what: >-
  The arguments use the shell form of LWS_LEADER_ADDRESS but no shell runs, so the ranks look up the literal
  text and never meet.
effect: fails
targets: {lws: "0.7"}
where: {file: set.yaml, line: 21}
evidence: https://github.com/ai-dynamo/dynamo/pull/7485
confirmed: report
