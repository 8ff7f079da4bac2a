# Found by a review bot, before it ran.
what: >-
  Both containers of a pod name their uploaded log after the pod's index alone, so one overwrites the other's.
effect: silent
targets: {jobset: "0.12"}
where: {file: set.yaml, line: 50}
evidence: https://github.com/AI-Hypercomputer/tpu-recipes/pull/285
confirmed: report
not_caught: >-
  No rule follows what a script uploads, and the manifest does not say whether both containers' copies are wanted.
