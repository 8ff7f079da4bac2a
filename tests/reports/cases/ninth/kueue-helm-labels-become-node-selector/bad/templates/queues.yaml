apiVersion: kueue.x-k8s.io/v1alpha2
kind: ResourceFlavor
metadata:
  name: {{ .Values.pool }}
  labels:
    {{- include "batch.labels" . | nindent 4 }}
    example.com/pool: {{ .Values.pool }}
---
apiVersion: kueue.x-k8s.io/v1alpha2
kind: ClusterQueue
metadata:
  name: risk
  labels:
    {{- include "batch.labels" . | nindent 4 }}
spec:
  namespaceSelector: {}
  resources:
    - name: cpu
      flavors:
        - name: {{ .Values.pool }}
          quota:
            min: {{ .Values.cpu }}
    - name: memory
      flavors:
        - name: {{ .Values.pool }}
          quota:
            min: {{ .Values.memory }}
---
apiVersion: kueue.x-k8s.io/v1alpha2
kind: LocalQueue
metadata:
  name: daily
  namespace: risk
spec:
  clusterQueue: risk
