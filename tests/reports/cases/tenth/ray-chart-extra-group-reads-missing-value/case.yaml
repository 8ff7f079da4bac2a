# Read from the fix commit.
what: >-
  The loop over extra worker groups tests a top-level value that no values file defines, so the chart stops with
  a nil pointer as soon as one group is listed.
effect: rejected
targets: {kuberay: "1.2"}
where: {file: charts/pool/templates/cluster.yaml, line: 26}
evidence: https://github.com/ray-project/kuberay/pull/2633
confirmed: ran
