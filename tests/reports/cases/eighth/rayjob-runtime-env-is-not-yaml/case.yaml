# The report does not show which syntax error was made.
what: >-
  The runtimeEnvYAML string is itself not valid YAML. It once cost a cluster and three submissions; KubeRay now
  fails the job at validation.
effect: fails
targets: {kuberay: "1.5"}
where: {file: job.yaml, line: 14}
evidence: https://github.com/ray-project/kuberay/pull/1898
confirmed: source
