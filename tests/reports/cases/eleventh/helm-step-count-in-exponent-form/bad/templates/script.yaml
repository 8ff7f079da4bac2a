apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
data:
  fit.py: |
    {{- .Files.Get "files/fit.py" | nindent 4 }}
