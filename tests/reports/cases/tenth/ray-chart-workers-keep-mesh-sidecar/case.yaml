what: >-
  The chart passes the label that turns Istio injection off to the head only. The workers get a sidecar that
  intercepts Ray's traffic between pods, and the engine never finishes starting.
effect: hangs
targets: {kuberay: "1.4"}
where: {file: chart/templates/cluster.yaml, line: 24}
evidence: https://github.com/vllm-project/production-stack/issues/751
confirmed: report
