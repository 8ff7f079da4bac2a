{{- define "job.env" -}}
{{- if or .Values.ncclConfigMap .Values.envFrom }}
envFrom:
  {{- with .Values.envFrom }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  {{- if .Values.ncclConfigMap }}
  - configMapRef: {name: {{ .Values.ncclConfigMap }}}
  {{- end }}
{{- end }}
{{- end }}
