# The commit gives the fix; the harm is inferred from it.
what: >-
  The dataset initializer's ancestor label is on the pod template, but Trainer looks for it on the Job template.
  The job's storageUri never reaches the initializer, which fails.
effect: fails
targets: {trainer: "2.2"}
where: {file: runtime.yaml, line: 18}
evidence: https://github.com/kubeflow/trainer/pull/2719
confirmed: source
twin_gets: [processes-leave-gpus]
