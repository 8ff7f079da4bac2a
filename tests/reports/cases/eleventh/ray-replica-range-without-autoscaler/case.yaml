# The reporter's code generated the manifest.
what: >-
  The worker group has a range of 1 to 8 but the autoscaler is not enabled, so the cluster never grows past one
  worker.
effect: silent
where: {file: cluster.yaml, line: 6}
evidence: https://github.com/sematic-ai/sematic/pull/768
confirmed: report
not_caught: >-
  KubeRay's own samples have a range without the autoscaler. A group that stays empty is reported.
