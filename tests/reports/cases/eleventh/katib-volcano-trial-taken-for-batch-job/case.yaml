# Fixed in 0.15.
what: >-
  Katib 0.14 checks every trial of kind Job as a batch/v1 Job, whatever its group, so the webhook refuses a
  Volcano Job.
effect: rejected
targets: {katib: "0.14"}
where: {file: sweep.yaml, line: 23}
evidence: https://github.com/kubeflow/katib/issues/2021
confirmed: source
