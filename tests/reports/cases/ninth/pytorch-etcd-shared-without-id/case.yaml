what: >-
  Two elastic jobs use one etcd and set no rdzvId, so both get the run id "none" and one finds the other's
  rendezvous, or finds it closed.
effect: fails
targets: {training-operator: "1.9"}
where: {file: cars.yaml, line: 9}
evidence: https://github.com/pytorch/pytorch/issues/82160
confirmed: source
