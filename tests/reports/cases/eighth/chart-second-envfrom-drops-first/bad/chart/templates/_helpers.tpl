{{- define "job.env" -}}
{{- if .Values.ncclConfigMap }}
envFrom:
  - configMapRef: {name: {{ .Values.ncclConfigMap }}}
{{- end }}
{{- end }}
