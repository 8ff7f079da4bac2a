apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: video
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu, memory, ephemeral-storage]
      flavors:
        - name: standard
          resources:
            - {name: cpu, nominalQuota: 96}
            - {name: memory, nominalQuota: 512Gi}
            - {name: ephemeral-storage, nominalQuota: 1Ti}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: daily
  namespace: video
spec:
  clusterQueue: video
