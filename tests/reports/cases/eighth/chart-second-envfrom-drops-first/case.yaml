# The real chart wraps the PyTorchJob in an AppWrapper.
what: >-
  The template and its helper each write envFrom; with both values set the second replaces the first, and the
  job loses the user's variables.
effect: silent
targets: {training-operator: "1.9"}
where: {file: chart/templates/job.yaml, line: 18}
evidence: https://github.com/project-codeflare/mlbatch/pull/194
confirmed: ran
