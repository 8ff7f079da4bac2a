# Found by a review bot, before it ran. Transposed: the reporter's controller wrote the list for serving pods.
what: >-
  The peer list numbers the pods straight through, but a worker is named after its group and its index in it, so
  two of the three addresses never resolve.
effect: hangs
targets: {lws: "0.8"}
where: {file: peers.yaml, line: 7}
evidence: https://github.com/sgl-project/rbg/pull/471
confirmed: source
