# Transposed: the reporter's Job preloaded weights for serving.
what: >-
  The pod mounts a Cloud Storage FUSE volume without the gke-gcsfuse/volumes annotation, so GKE injects no
  sidecar and the mount never succeeds.
effect: hangs
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 10}
evidence: a public pull request in a personal repo
confirmed: report
