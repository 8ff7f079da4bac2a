# The reporter passed the value with --set; here it is in the values file.
what: >-
  The values set 100 epochs in the block of the workload that is switched off, so the TrainJob never gets the
  number and stops at the script's default.
effect: silent
targets: {trainer: "2.2"}
where: {file: chart/values.yaml, line: 4}
evidence: a public commit in a personal repo
confirmed: report
not_caught: >-
  Charts keep values for parts that are switched off, and nothing shows that this one was meant for the other part.
