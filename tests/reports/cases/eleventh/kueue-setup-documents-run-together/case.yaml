what: >-
  No document separator follows the flavor in the file that the hook applies, so its keys collide with the
  ClusterQueue's, the flavor is never created and the queue admits nothing.
effect: hangs
targets: {kueue: "0.14"}
where: {file: templates/objects.yaml, line: 15}
evidence: https://github.com/kubernetes-sigs/kueue/pull/7895
confirmed: ran
