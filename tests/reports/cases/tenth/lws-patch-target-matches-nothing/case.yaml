what: >-
  The overlay's patch targets a name that no LeaderWorkerSet of the base has. kustomize says nothing, and the
  pods run without the cloud's network settings.
effect: silent
targets: {lws: "0.8"}
check: overlays/cloud
where: {file: overlays/cloud/kustomization.yaml, line: 7}
evidence: https://github.com/llm-d/llm-d/pull/1857
confirmed: ran
