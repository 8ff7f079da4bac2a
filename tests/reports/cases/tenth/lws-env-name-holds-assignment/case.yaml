# Transposed: the reporter's pod template was in another operator's resource.
what: >-
  A variable's name is written with its value after an equals sign. The set is accepted, but no pod can have
  such a name, so none is created.
effect: hangs
targets: {lws: "0.8"}
where: {file: set.yaml, line: 18}
evidence: https://github.com/ai-dynamo/grove/issues/228
confirmed: report
