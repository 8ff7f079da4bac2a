# Transposed: the reporter patched an analytics product. The cause is read from the posted error; the repair is
# not in the excerpt.
what: >-
  The patch appends to volumeMounts, but the container has no such list, so the overlay does not build.
effect: rejected
check: overlays/site
where: {file: overlays/site/data-mount.yaml, line: 2}
evidence: https://github.com/sassoftware/viya4-deployment/issues/470
confirmed: ran
