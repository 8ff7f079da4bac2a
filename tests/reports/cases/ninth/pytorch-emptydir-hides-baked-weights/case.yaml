# The commit removed the volume and went offline in one step; both twins are offline here.
what: >-
  An emptyDir covers the cache in which the image keeps the model's weights, and the hub is offline, so loading
  the model fails.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 31}
evidence: https://github.com/awslabs/awsome-distributed-ai/commit/842b9ef9
confirmed: report
