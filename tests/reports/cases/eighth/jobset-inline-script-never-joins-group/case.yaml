# Found by a review bot, before it ran. Transposed from an indexed Job that a Python script builds.
what: >-
  The inline script wraps its model in DistributedDataParallel without calling init_process_group, so every rank
  raises an error.
effect: fails
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 29}
evidence: https://github.com/NVIDIA-NeMo/Skills/pull/1271
confirmed: report
