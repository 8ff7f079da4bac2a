# Transposed: the workload was a notebook, and its sidecar was injected.
what: >-
  The memory quota equals the request of the training container and leaves nothing for the sidecar, so the job
  is never admitted.
effect: hangs
targets: {kueue: "0.16"}
where: {file: queues.yaml, line: 18}
evidence: https://github.com/opendatahub-io/distributed-workloads/pull/947
confirmed: report
