what: >-
  The launch script collects the overrides from the values but never passes them on, so training runs with the
  defaults.
effect: silent
targets: {jobset: "0.12"}
where: {file: launcher.sh, line: 6}
evidence: https://github.com/AI-Hypercomputer/gpu-recipes/commit/8abddf1
confirmed: source
