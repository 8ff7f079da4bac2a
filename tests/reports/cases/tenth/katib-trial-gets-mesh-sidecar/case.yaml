what: >-
  The namespace injects Istio's sidecar and the trial template does not opt out. The proxy outlives the
  training, so no trial completes.
effect: hangs
targets: {katib: "0.14"}
where: {file: sweep.yaml, line: 25}
evidence: https://github.com/kubeflow/website/pull/2320
confirmed: report
