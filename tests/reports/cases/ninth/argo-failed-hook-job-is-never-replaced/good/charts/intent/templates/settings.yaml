apiVersion: v1
kind: ConfigMap
metadata:
  name: intent-model
data:
  version: {{ .Values.tag | quote }}
