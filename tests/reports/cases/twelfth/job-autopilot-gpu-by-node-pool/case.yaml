what: >-
  The GPU Job selects a node pool and names no accelerator, and the cluster is Autopilot, whose admission refuses
  both.
effect: rejected
where: {file: jobs/job.yaml, line: 12}
evidence: https://github.com/GoogleCloudPlatform/ai-on-gke/pull/983
confirmed: report
not_caught: >-
  Nothing in the manifests shows that the cluster is Autopilot, and the selector is sound on any other.
