# In the report OpenShift imposes the restrictions and the initializers fail first; here the runtime states them.
what: >-
  The pods download a model with a read-only root file system and no HF_HOME, so the hub client cannot make its
  cache.
effect: fails
targets: {trainer: "2.2"}
where: {file: job.yaml, line: 15}
evidence: https://github.com/kubeflow/mcp-server/issues/33
confirmed: report
