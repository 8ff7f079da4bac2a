{{- if eq .Values.scheduler "volcano" }}
{{- range .Values.teams }}
{{- if has .name (list "default" "root") }}{{ fail (printf "the queue %s is Volcano's own; give the team another name" .name) }}{{ end }}
{{- if .flavors }}{{ fail (printf "the team %s has flavors, which need scheduler: kueue" .name) }}{{ end }}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
{{ include "training-platform.metadata" (dict "root" $ "name" .name) }}
spec:
  weight: {{ .weight | default 1 | int }}
  reclaimable: true
  capability:
    {{- range $resource, $amount := .quota }}
    {{ $resource }}: {{ include "training-platform.quantity" $amount }}
    {{- end }}
{{- end }}
{{- end }}
