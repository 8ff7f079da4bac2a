# Fixed in 1.6. The good twin deletes the RayJob, which owns the PodGroup.
what: >-
  KubeRay 1.5 leaves the PodGroup for as long as the RayJob exists, so a finished job stays Inqueue and keeps
  its share of the Volcano queue.
effect: waste
targets: {kuberay: "1.5", volcano: "1.13"}
where: {file: jobs/policy.yaml, line: 11}
evidence: https://github.com/ray-project/kuberay/issues/4473
confirmed: source
