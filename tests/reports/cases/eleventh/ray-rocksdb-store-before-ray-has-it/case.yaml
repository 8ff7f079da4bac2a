what: >-
  The cluster asks for the embedded RocksDB store, which Ray has only from 2.57, on Ray 2.52 images.
effect: fails
targets: {kuberay: "1.7"}
where: {file: cluster.yaml, line: 17}
evidence: https://github.com/ray-project/kuberay/pull/5154
confirmed: report
not_caught: >-
  Which features a release of Ray itself has is not known to the check.
