# Raised in review, before it ran. The versions are those of its date.
what: >-
  Pods on the host's network bypass Workload Identity, so Cloud Storage FUSE cannot act as the service account
  and the bucket does not mount.
effect: fails
targets: {jobset: "0.5", kubernetes: "1.29"}
where: {file: set.yaml, line: 22}
evidence: https://github.com/apple/axlearn/pull/641
confirmed: report
