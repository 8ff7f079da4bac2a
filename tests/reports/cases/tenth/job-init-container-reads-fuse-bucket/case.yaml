# Transposed: the reporter's was a plain pod. A maintainer gives the cause in KubeRay's issue 1130.
what: >-
  Before Kubernetes 1.29 the Cloud Storage FUSE sidecar starts after the init containers, so an init container
  that mounts the bucket never starts.
effect: hangs
targets: {kubernetes: "1.27"}
where: {file: job.yaml, line: 19}
evidence: https://github.com/GoogleCloudPlatform/gcs-fuse-csi-driver/issues/38
confirmed: report
