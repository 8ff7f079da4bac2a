what: >-
  The chart gives the head pod its own app.kubernetes.io/name. KubeRay copies that to the head Service but looks
  the Service up by the value kuberay, so every reconcile fails and the cluster is never reported ready.
effect: hangs
targets: {kuberay: "1.0"}
where: {file: chart/templates/cluster.yaml, line: 12}
evidence: https://github.com/ray-project/kuberay/issues/1703
confirmed: source
