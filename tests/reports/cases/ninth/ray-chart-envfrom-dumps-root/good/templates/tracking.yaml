apiVersion: v1
kind: ConfigMap
metadata:
  name: tracking
  namespace: {{ .Release.Namespace }}
data:
  EXPERIMENT: reranker
