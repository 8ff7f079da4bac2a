# The original is a JobSet with text placeholders that starts mpirun. The commit gives the fix; the harm is
# inferred from it.
what: >-
  The pod count comes from the values, but the node count that the script uses stays at 2. Only two of the four
  nodes form the group, and the others' ranks are out of range.
effect: fails
targets: {jobset: "0.12"}
where: {file: templates/set.yaml, line: 24}
evidence: https://github.com/GoogleCloudPlatform/container-engine-accelerators/commit/e0a65f0f
confirmed: report
