# Transposed: the reporter's workers were a Deployment.
what: >-
  The values offer worker.extraEnv, but the Worker's template renders only the shared list, so the workers run
  without the setting.
effect: silent
targets: {training-operator: "1.9"}
where: {file: chart/templates/job.yaml, line: 37}
evidence: https://github.com/netbox-community/netbox-chart/issues/53
confirmed: ran
twin_gets: [pods-outlive-job]
