# Transposed: the reporter listed the devices from TensorFlow in a bare pod.
what: >-
  A privileged container sees every GPU of the node whatever its limit, so torchrun starts a rank on each and
  takes GPUs that belong to other pods.
effect: silent
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 18}
evidence: https://github.com/kubernetes/website/pull/4611
confirmed: report
