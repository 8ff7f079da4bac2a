# The hang was seen under YARN (tensorflow/tensorflow 46169); the operator writes the same cluster spec.
what: >-
  The operator lists the Evaluator in TF_CONFIG's cluster, so the coordinator of TensorFlow 2.4's
  ParameterServerStrategy waits for a server that the evaluator never starts.
effect: hangs
targets: {training-operator: "1.9"}
where: {file: job.yaml, line: 63}
evidence: https://github.com/kubeflow/trainer/issues/1213
confirmed: report
twin_gets: [backoff-without-retries]
