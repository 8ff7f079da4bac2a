what: >-
  The entrypoint copies the launcher into a folder that the repo's Dockerfile does not create, so the job exits
  before it trains.
effect: fails
targets: {kuberay: "1.7"}
where: {file: job.yaml, line: 7}
evidence: https://github.com/awslabs/awsome-distributed-ai/commit/9b9c1f74
confirmed: report
not_caught: >-
  Which folders an image has is in its Dockerfile, which is not read.
