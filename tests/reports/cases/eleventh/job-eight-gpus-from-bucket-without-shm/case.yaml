# One of the commit's several fixes. The commit gives the fix; the harm is inferred from it.
what: >-
  Eight ranks and their data loaders share the default 64 MiB of /dev/shm and run out of it.
effect: fails
where: {file: job.yaml, line: 22}
evidence: https://github.com/GoogleCloudPlatform/gcs-fuse-csi-driver/commit/42cf1c2b
confirmed: report
