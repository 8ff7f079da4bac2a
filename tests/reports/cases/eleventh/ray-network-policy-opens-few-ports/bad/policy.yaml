apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: claims
  namespace: insure
spec:
  podSelector:
    matchLabels: {ray.io/cluster: claims}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {ray.io/cluster: claims}
      ports:
        - {port: 6379}
        - {port: 10001, endPort: 10019}
    - from:
        - namespaceSelector: {}
      ports:
        - {port: 8265}
