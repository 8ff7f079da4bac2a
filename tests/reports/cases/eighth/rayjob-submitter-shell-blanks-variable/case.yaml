# The reporter installed with uv. The cause is read from KubeRay's submit command; the repair is not in the
# excerpt.
what: >-
  The submitter passes the runtime environment to bash in double quotes, so
  ${RAY_RUNTIME_ENV_CREATE_WORKING_DIR} is emptied before Ray sees it and the requirements file is not found.
effect: fails
targets: {kuberay: "1.5"}
where: {file: job.yaml, line: 13}
evidence: https://github.com/ray-project/ray/issues/59343
confirmed: source
