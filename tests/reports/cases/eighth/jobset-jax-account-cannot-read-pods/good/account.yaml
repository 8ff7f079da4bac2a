apiVersion: v1
kind: ServiceAccount
metadata:
  name: trainer
  namespace: physics
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: find-peers
  namespace: physics
rules:
  - {apiGroups: [""], resources: [pods, services], verbs: [get, list]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: find-peers
  namespace: physics
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: find-peers}
subjects:
  - {kind: ServiceAccount, name: trainer, namespace: physics}
