# Transposed: the reporter's pods were serving workers, on another instance type that showed 96 CPUs.
what: >-
  The pods ask for 96 CPUs on an instance that has 96, of which the kubelet reserves some, so they never
  schedule.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 23}
evidence: https://github.com/aws-samples/aws-do-eks/pull/48
confirmed: report
