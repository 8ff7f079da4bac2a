what: >-
  The job runs LeRobot's trainer in a stock PyTorch image and never installs it, so the pods crash at start.
effect: fails
targets: {training-operator: "1.9"}
where: {file: finetune.yaml, line: 23}
evidence: https://github.com/awslabs/awsome-distributed-ai/commit/53bf0ddf
confirmed: report
not_caught: >-
  Which Python packages a public image has is not known to the check.
