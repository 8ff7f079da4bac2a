{{- define "fit.store-flags" -}}
- --store={{ .Values.store.url }}
- --keep={{ .Values.store.keep }}
{{- end }}
