what: >-
  The head's image was raised and the workers' was not, so the workers fail Ray's version check and restart for
  ever.
effect: fails
where: {file: cluster.yaml, line: 27}
evidence: https://github.com/ray-project/ray/pull/24580
confirmed: report
