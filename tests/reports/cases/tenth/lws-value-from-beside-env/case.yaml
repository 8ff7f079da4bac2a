# Read from the fix commit.
what: >-
  valueFrom is indented as a field of the container instead of the variable, so the set is refused as having an
  unknown field.
effect: rejected
targets: {lws: "0.7"}
where: {file: set.yaml, line: 19}
evidence: https://github.com/GoogleCloudPlatform/kubernetes-engine-samples/pull/1430
confirmed: report
