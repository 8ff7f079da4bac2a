# Transposed: the report is about any Job. Kubernetes 1.27 has no native sidecars.
what: >-
  The namespace injects Istio's proxy, which outlives the trainer, so the Job never completes and its pod keeps
  the GPU.
effect: hangs
targets: {kubernetes: "1.27"}
where: {file: job.yaml, line: 11}
evidence: https://github.com/kubernetes/kubernetes/issues/73118
confirmed: report
