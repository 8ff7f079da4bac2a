what: >-
  The chart labels the head pod app.kubernetes.io/name: ray, but KubeRay 0.3 selects the head service's pod by the
  value kuberay, so the service has no endpoint and no worker joins.
effect: hangs
targets: {kuberay: "0.3"}
where: {file: values.yaml, line: 1}
evidence: https://github.com/ray-project/kuberay/pull/530
confirmed: source
