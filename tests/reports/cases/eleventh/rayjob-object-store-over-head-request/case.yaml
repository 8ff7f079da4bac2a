what: >-
  The head's object store is larger than its memory request, so KubeRay marks the cluster unhealthy and never
  submits the job.
effect: hangs
targets: {kuberay: "0.3"}
where: {file: job.yaml, line: 17}
evidence: https://github.com/ray-project/kuberay/pull/602
confirmed: source
