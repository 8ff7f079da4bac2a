# The reporter's pools were in Terraform.
what: >-
  The job selects node-role gpu-training, and the repo's only Karpenter pool labels its nodes gpu-g5, so the pods
  stay Pending.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 16}
evidence: a public commit in a personal repo
confirmed: report
