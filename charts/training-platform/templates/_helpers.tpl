{{- define "training-platform.labels" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* The metadata of what jobs depend on. Takes `root`, `name`, and maybe `namespace` and `labels`. */}}
{{- define "training-platform.metadata" -}}
metadata:
  name: {{ .name | quote }}
  {{- with .namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels:
    {{- merge (dict) (.labels | default dict) (include "training-platform.labels" .root | fromYaml) | toYaml | nindent 4 }}
  {{- if .root.Values.keep }}
  annotations:
    {{- if .root.Values.argocd.enabled }}
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    {{- else }}
    helm.sh/resource-policy: keep
    {{- end }}
  {{- end }}
{{- end }}

{{/* A quoted quantity. Helm reads numbers as floats, and would print a large one with an exponent. */}}
{{- define "training-platform.quantity" -}}
{{ kindIs "string" . | ternary . (int64 .) | quote }}
{{- end }}

{{- define "training-platform.kueueApi" -}}
kueue.x-k8s.io/{{ semverCompare ">=0.15" .Values.kueue.version | ternary "v1beta2" "v1beta1" }}
{{- end }}

{{/* Fails if a list of `names` has one twice: the later object would replace the earlier in silence. */}}
{{- define "training-platform.distinct" -}}
{{- $seen := dict }}
{{- range .names }}
{{- if hasKey $seen . }}{{ fail (printf "the %s %s is listed twice" $.what .) }}{{ end }}
{{- $_ := set $seen . true }}
{{- end }}
{{- end }}
