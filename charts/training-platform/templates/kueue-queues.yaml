{{- if eq .Values.scheduler "kueue" }}
{{- $api := include "training-platform.kueueApi" . }}
{{- $flavors := list }}
{{- range .Values.kueue.flavors }}
{{- $flavors = append $flavors .name }}
---
apiVersion: {{ $api }}
kind: ResourceFlavor
{{ include "training-platform.metadata" (dict "root" $ "name" .name) }}
{{- with omit . "name" }}
spec:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
{{- include "training-platform.distinct" (dict "what" "flavor" "names" $flavors) }}

{{- range $team := .Values.teams }}
{{- if .weight }}{{ fail (printf "the team %s has a weight, which needs scheduler: volcano" .name) }}{{ end }}
{{- $namespaces := .namespaces | default (list .name) }}
{{- $resources := keys .quota | sortAlpha }}
{{- $used := list }}
---
apiVersion: {{ $api }}
kind: ClusterQueue
{{ include "training-platform.metadata" (dict "root" $ "name" .name) }}
spec:
  {{- with $.Values.kueue.cohort }}
  {{ hasSuffix "v1beta1" $api | ternary "cohort" "cohortName" }}: {{ . | quote }}
  preemption: {reclaimWithinCohort: Any}
  {{- end }}
  namespaceSelector:
    matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson $namespaces }}}
  resourceGroups:
    - coveredResources: {{ toJson $resources }}
      flavors:
        {{- range .flavors | default (list (dict "name" (first $flavors))) }}
        {{- $used = append $used .name }}
        {{- if not (has .name $flavors) }}{{ fail (printf "the team %s has the flavor %s, which kueue.flavors lacks" $team.name .name) }}{{ end }}
        {{- $own := .quota | default dict }}
        {{- range keys $own }}
        {{- if not (has . $resources) }}{{ fail (printf "a flavor of the team %s has a quota of %s, which the team's quota lacks" $team.name .) }}{{ end }}
        {{- end }}
        - name: {{ .name | quote }}
          resources:
            {{- range $resources }}
            - {name: {{ . }}, nominalQuota: {{ include "training-platform.quantity" (get (hasKey $own . | ternary $own $team.quota) .) }}}
            {{- end }}
        {{- end }}
{{- include "training-platform.distinct" (dict "what" "flavor" "names" $used) }}
{{- range $namespaces }}
---
apiVersion: {{ $api }}
kind: LocalQueue
{{ include "training-platform.metadata" (dict "root" $ "name" $team.name "namespace" .) }}
spec:
  clusterQueue: {{ $team.name | quote }}
{{- end }}
{{- end }}
{{- end }}
