# The commit gives the fix; the harm is inferred from it.
what: >-
  The values file sets replicaCount and slotsPerWorker, but the chart reads nodes and gpusPerNode. The run meant
  for sixteen nodes uses the default two.
effect: silent
targets: {mpi-operator: "0.8"}
where: {file: chart/values-sixteen-nodes.yaml, line: 2}
evidence: https://github.com/Azure/ai-infrastructure-on-azure/commit/72a96be
confirmed: ran
