# Transposed: the reporter trained in a bare pod.
what: >-
  Eight DataLoader workers pass batches through the container's 64 MB /dev/shm, so they die of a bus error.
effect: fails
targets: {kubernetes: "1.33"}
where: {file: job.yaml, line: 12}
evidence: https://github.com/CentaurusInfra/alnair/issues/71
confirmed: report
