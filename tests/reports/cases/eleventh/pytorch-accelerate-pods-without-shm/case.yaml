# The commit gives the fix; the harm is inferred from it.
what: >-
  The pods have only the default 64 MiB of /dev/shm, which the data loader's workers exhaust.
effect: fails
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 26}
evidence: https://github.com/aws-solutions-library-samples/guidance-for-protein-language-esm-model-training-with-sagemaker-hyperpod/commit/bcb25e5
confirmed: report
