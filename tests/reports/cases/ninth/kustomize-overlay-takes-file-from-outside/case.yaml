what: >-
  The overlay lists a single file of the base, which lies outside its own folder, so kustomize refuses to build
  it.
effect: rejected
targets: {lws: "0.7"}
check: nightly
where: {file: nightly/kustomization.yaml, line: 5}
evidence: https://github.com/llm-d/llm-d/issues/808
confirmed: ran
