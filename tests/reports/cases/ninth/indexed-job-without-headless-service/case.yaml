# The pull request adds an error message for this mistake.
what: >-
  An indexed Job gets no headless Service of its own, and the repo has none for the subdomain, so the address of
  the JAX coordinator never resolves.
effect: fails
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/jax-ml/jax/pull/28178
confirmed: report
