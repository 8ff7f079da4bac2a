# Transposed: the reporter's pod ran GPU tests in CI.
what: >-
  An NCCL variable's value is a YAML number, but env values must be strings, so the Job is refused.
effect: rejected
where: {file: job.yaml, line: 17}
evidence: https://github.com/vllm-project/ci-infra/pull/163
confirmed: report
