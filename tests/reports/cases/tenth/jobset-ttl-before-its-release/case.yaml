# The JobSet version is inferred from the error: 0.4 is the last without the field.
what: >-
  The installed JobSet release has no ttlSecondsAfterFinished, so the set is refused as having an unknown field.
effect: rejected
targets: {jobset: "0.4"}
where: {file: set.yaml, line: 7}
evidence: https://github.com/AI-Hypercomputer/xpk/issues/443
confirmed: source
not_caught: >-
  The case is about JobSet 0.4, and trainlint knows JobSet from 0.8.
