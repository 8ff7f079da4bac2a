# The reporter's queue came from a Terraform template and the job was a Pathways one.
what: >-
  The ClusterQueue covers only TPU chips, but the set's head pod requests CPU and memory, so the whole JobSet
  stays suspended.
effect: hangs
targets: {kueue: "0.16", jobset: "0.12"}
where: {file: queues.yaml, line: 15}
evidence: https://github.com/GoogleCloudPlatform/cluster-toolkit/pull/5645
confirmed: report
