# The cause is read from the pod webhook; the repair is not in the excerpt.
what: >-
  Katib knows only a bare sh or bash as a shell. It joins /bin/bash -c and the script into one line for sh -c,
  so the cd is lost and Python does not find its file.
effect: fails
targets: {katib: "0.19"}
where: {file: sweep.yaml, line: 31}
evidence: https://github.com/kubeflow/katib/issues/1736
confirmed: source
