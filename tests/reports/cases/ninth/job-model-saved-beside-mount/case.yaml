# The reporter's volume was a bucket, and the limit came from its sidecar.
what: >-
  The model is saved to /model/trained while the volume is at /model/saved, so it fills the container's disk and
  the pod is evicted at its 5Gi limit.
effect: fails
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/substratusai/runbooks/issues/92
confirmed: report
