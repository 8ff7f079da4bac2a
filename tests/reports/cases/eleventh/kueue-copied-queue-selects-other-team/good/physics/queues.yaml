apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata:
  name: physics
spec:
  namespaceSelector:
    matchLabels:
      kubernetes.io/metadata.name: physics
  cohort: campus
  resourceGroups:
    - coveredResources: [cpu, memory]
      flavors:
        - name: standard
          resources:
            - {name: cpu, nominalQuota: 96}
            - {name: memory, nominalQuota: 512Gi}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: LocalQueue
metadata:
  name: daily
  namespace: physics
spec:
  clusterQueue: physics
