what: >-
  The experiment's name leaves no room for the algorithm's name in its suggestion Service. It once hung; the
  webhook now refuses more than 40 characters.
effect: rejected
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 4}
evidence: https://github.com/kubeflow/katib/issues/2454
confirmed: source
