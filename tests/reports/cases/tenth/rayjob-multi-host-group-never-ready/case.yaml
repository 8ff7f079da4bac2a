# Fixed in 1.4; the good twin asks for the same pods as replicas.
what: >-
  KubeRay 1.3 leaves numOfHosts out of the number of pods that it expects, so a cluster with two hosts a replica
  is never ready and the job is never submitted.
effect: hangs
targets: {kuberay: "1.3"}
where: {file: job.yaml, line: 24}
evidence: https://github.com/ray-project/kuberay/pull/3353
confirmed: source
