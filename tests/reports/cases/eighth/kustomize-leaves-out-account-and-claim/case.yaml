# The fix added two resources; which two is inferred from the fixed file.
what: >-
  The service account and the claim lie beside the RayJob but are not in the kustomization's resources, so no
  Ray pod can be created.
effect: hangs
targets: {kuberay: "1.4"}
where: {file: kustomization.yaml, line: 4}
evidence: https://github.com/aws-samples/sample-apj-sup-sa/pull/42
confirmed: report
