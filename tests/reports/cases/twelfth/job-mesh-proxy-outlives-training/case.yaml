# The reporter's training Job was a Katib trial. Holds where Istio does not use native sidecars.
what: >-
  The namespace injects Istio's proxy as an ordinary container, which runs on after training ends, so the Job
  never completes and keeps its GPU.
effect: hangs
where: {file: job.yaml, line: 11}
evidence: https://github.com/kubeflow/katib/issues/1042
confirmed: report
