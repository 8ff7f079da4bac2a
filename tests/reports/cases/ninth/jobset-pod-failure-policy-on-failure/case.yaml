# The report asks Kubernetes to lift the rule, which it has not.
what: >-
  A podFailurePolicy needs restartPolicy Never, so with OnFailure the API server refuses every child Job and no
  pod starts.
effect: rejected
targets: {jobset: "0.12"}
where: {file: job.yaml, line: 21}
evidence: https://github.com/kubernetes/kubernetes/issues/125677
confirmed: report
