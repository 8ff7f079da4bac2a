what: >-
  KubeRay adds --block to the generated start command whatever rayStartParams says, so the script that follows
  it on the head never runs.
effect: hangs
targets: {kuberay: "1.2"}
where: {file: cluster.yaml, line: 21}
evidence: https://github.com/vllm-project/aibrix/issues/243
confirmed: source
