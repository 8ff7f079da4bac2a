# The reporter's follow-up, issue 2616, shows the Job succeed with injection off.
what: >-
  The namespace injects Istio's proxy and the trial does not opt out, so the proxy outlives the training and no
  trial ends.
effect: hangs
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 25}
evidence: https://github.com/kubeflow/katib/issues/2614
confirmed: report
