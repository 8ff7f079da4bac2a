# From a later comment in the thread; the reporter's template was also in an older syntax.
what: >-
  The trial template does not say which container trains, so the webhook refuses the experiment.
effect: rejected
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 16}
evidence: https://github.com/kubeflow/katib/issues/1182
confirmed: source
