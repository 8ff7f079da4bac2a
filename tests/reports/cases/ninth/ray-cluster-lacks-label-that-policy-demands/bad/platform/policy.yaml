apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: must-name-a-queue
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [ray.io]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [rayclusters]
  validations:
    - expression: has(object.metadata.labels) && 'kueue.x-k8s.io/queue-name' in object.metadata.labels
      message: Name a queue.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: must-name-a-queue
spec:
  policyName: must-name-a-queue
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: fraud}
