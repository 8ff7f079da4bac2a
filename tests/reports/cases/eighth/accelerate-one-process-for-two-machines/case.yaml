# Transposed from two workstations.
what: >-
  accelerate's num_processes is the total for all machines; 1 shared by two leaves none for each, and the launch
  fails.
effect: fails
targets: {training-operator: "1.9"}
where: {file: config.yaml, line: 14}
evidence: https://github.com/huggingface/accelerate/issues/218
confirmed: report
