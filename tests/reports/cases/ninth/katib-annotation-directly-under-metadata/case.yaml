what: >-
  The Istio key sits directly under the trial pod's metadata, with no annotations above it, so the webhook cannot
  convert the trial to a Job and refuses the experiment.
effect: rejected
targets: {katib: "0.16"}
where: {file: sweep.yaml, line: 28}
evidence: https://github.com/kubeflow/website/pull/3735
confirmed: report
