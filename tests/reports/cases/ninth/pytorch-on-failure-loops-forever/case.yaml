what: >-
  The workers restart on any failure and the job has no backoff limit, so a run that always crashes loops on its
  GPUs for ever.
effect: waste
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 16}
evidence: https://github.com/awslabs/awsome-distributed-ai/commit/0a98b713
confirmed: report
twin_gets: [uncounted-retries]
