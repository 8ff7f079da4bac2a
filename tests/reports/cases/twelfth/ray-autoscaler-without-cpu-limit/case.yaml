what: >-
  The autoscaler of Ray 2.38 takes the CPUs of a group from num-cpus or the CPU limit; the workers have only a
  request, so it crashes.
effect: fails
targets: {kuberay: "1.2"}
where: {file: cluster.yaml, line: 31}
evidence: https://github.com/ray-project/kuberay/issues/2612
confirmed: report
