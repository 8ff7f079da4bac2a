# Transposed: the reporter had two machines outside Kubernetes.
what: >-
  accelerate hands the launch to DeepSpeed's pdsh runner, which finds no hostfile and uses the local GPUs only,
  so each pod trains with a world of 8 instead of 16.
effect: silent
targets: {training-operator: "1.9"}
where: {file: config.yaml, line: 11}
evidence: https://github.com/huggingface/accelerate/issues/1795
confirmed: source
