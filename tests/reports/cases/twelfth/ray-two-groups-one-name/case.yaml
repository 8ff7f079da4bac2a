what: >-
  Two worker groups have the same name, so each counts the pods of the other and the operator creates and
  deletes workers without end.
effect: fails
targets: {kuberay: "0.3"}
where: {file: cluster.yaml, line: 31}
evidence: https://github.com/ray-project/kuberay/issues/718
confirmed: report
