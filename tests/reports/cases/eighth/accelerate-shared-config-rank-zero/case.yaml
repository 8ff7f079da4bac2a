# Transposed from an HPC cluster. The repair is not in the excerpt; a maintainer gives it for the same setting in
# issue 2362.
what: >-
  All four pods read one accelerate config that says machine_rank 0, so the static rendezvous never completes.
effect: hangs
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 21}
evidence: https://github.com/huggingface/accelerate/issues/2265
confirmed: report
