# The original is a GPU benchmark too. The commit gives the fix; the harm is inferred from it.
what: >-
  The Job is not indexed and asks for twenty completions, so the same eight-GPU run is done twenty times in a
  row.
effect: waste
where: {file: job.yaml, line: 7}
evidence: https://github.com/aws/aws-k8s-tester/pull/610
confirmed: report
not_caught: >-
  A benchmark may repeat on purpose, and a program may take its work from a queue.
