{{- $teams := list }}
{{- $namespaces := list }}
{{- range $team := .Values.teams }}
{{- $teams = append $teams .name }}
{{- range .namespaces | default (list .name) }}
{{- $namespaces = append $namespaces . }}
---
apiVersion: v1
kind: Namespace
{{ include "training-platform.metadata" (dict "root" $ "name" . "labels" $team.labels) }}
{{- end }}
{{- end }}
{{- include "training-platform.distinct" (dict "what" "team" "names" $teams) }}
{{- include "training-platform.distinct" (dict "what" "namespace" "names" $namespaces) }}
