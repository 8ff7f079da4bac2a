# Transposed: the reporter trained outside Kubernetes.
what: >-
  On PyTorch 2, torch.distributed.launch passes --local-rank, and the mounted script accepts only --local_rank, so
  every rank exits with a usage error.
effect: fails
where: {file: script.yaml, line: 13}
evidence: https://github.com/bigcode-project/starcoder/pull/145
confirmed: report
