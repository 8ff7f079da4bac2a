apiVersion: v1
kind: ConfigMap
metadata:
  name: lexicon-model
data:
  version: {{ .Values.tag | quote }}
