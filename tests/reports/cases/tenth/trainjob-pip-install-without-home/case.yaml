# The reporter's job was made by the SDK; the user id stands for the one that their cluster assigns.
what: >-
  The pods run as a user that the image does not know, so pip can write neither to site-packages nor to /.local
  and the install fails.
effect: fails
targets: {trainer: "2.0"}
where: {file: job.yaml, line: 15}
evidence: https://github.com/kubeflow/sdk/issues/89
confirmed: report
