# The reporter made the TrainJob through the SDK.
what: >-
  Neither the job nor its runtime requests a GPU, so the pods land on CPU nodes and crash when CUDA starts.
effect: fails
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 13}
evidence: https://github.com/opendatahub-io/distributed-workloads/pull/822
confirmed: report
