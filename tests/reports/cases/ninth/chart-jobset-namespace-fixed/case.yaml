# Found by a review bot. The Application stands for its helm install -n.
what: >-
  The chart fixes the JobSet's namespace to default while its ConfigMap follows the release, so in any other
  namespace the pods wait for a volume that is not there.
effect: hangs
targets: {jobset: "0.12"}
where: {file: chart/templates/jobset.yaml, line: 5}
evidence: https://github.com/AI-Hypercomputer/gpu-recipes/pull/279
confirmed: report
twin_gets: [rewritten-quantity, second-apply-rejected]
