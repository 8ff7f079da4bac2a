{{- $names := list }}
{{- range .Values.priorityClasses }}
{{- $names = append $names .name }}
{{- if hasPrefix "system-" .name }}{{ fail (printf "the priority class %s has a prefix that Kubernetes reserves" .name) }}{{ end }}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
{{ include "training-platform.metadata" (dict "root" $ "name" .name) }}
value: {{ int64 .value }}
preemptionPolicy: {{ .preempts | default false | ternary "PreemptLowerPriority" "Never" }}
{{- with .description }}
description: {{ toJson . }}
{{- end }}
{{- if eq $.Values.scheduler "kueue" }}
---
apiVersion: {{ include "training-platform.kueueApi" $ }}
kind: WorkloadPriorityClass
{{ include "training-platform.metadata" (dict "root" $ "name" .name) }}
value: {{ int64 .value }}
{{- end }}
{{- end }}
{{- include "training-platform.distinct" (dict "what" "priority class" "names" $names) }}
