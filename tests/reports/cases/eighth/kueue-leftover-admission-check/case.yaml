# Transposed: the reporter's workloads were Tekton pipelines.
what: >-
  The ClusterQueue still names an AdmissionCheck that was removed from the repo, so the queue is inactive and
  admits nothing.
effect: hangs
targets: {kueue: "0.16"}
where: {file: cluster-queue.yaml, line: 9}
evidence: https://github.com/redhat-appstudio/infra-deployments/pull/11961
confirmed: report
