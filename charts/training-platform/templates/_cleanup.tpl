{{- define "training-platform.cleanupMethod" -}}
{{- $volcano := .Values.volcano }}
{{- if ne $volcano.cleanup.method "auto" }}{{ $volcano.cleanup.method }}
{{- else if semverCompare "<1.6" $volcano.version }}listed
{{- else if semverCompare "<1.7" $volcano.version }}hook
{{- else }}none
{{- end }}
{{- end }}

{{/* The names of the configurations, by kind. Takes their `prefix`, and `hooks`: the resources, by type of webhook. */}}
{{- define "training-platform.configurationNames" -}}
{{- range $type, $resources := .hooks }}
{{ $type }}WebhookConfiguration:
  {{- range $resources }}
  - {{ $.prefix }}-{{ . }}-{{ eq $type "Mutating" | ternary "mutate" "validate" }}
  {{- end }}
{{- end }}
{{- end }}

{{/* The account and its role are hooks too, or they would be gone before the Job runs. */}}
{{- define "training-platform.hookMetadata" -}}
labels:
  {{- include "training-platform.labels" .root | nindent 2 }}
annotations:
  {{- if .root.Values.argocd.enabled }}
  argocd.argoproj.io/hook: {{ .phase }}
  argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
  {{- else }}
  helm.sh/hook: {{ .phase }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  helm.sh/hook-weight: {{ .weight | default 0 | quote }}
  {{- end }}
{{- end }}

{{/* A hook that deletes configurations, and may do nothing else. Takes `root`, `name`, `phase`, `prefix` and `hooks`. */}}
{{- define "training-platform.deletion" -}}
{{- $settings := .root.Values.volcano.cleanup }}
{{- $name := printf "%s-%s" (.root.Release.Name | trunc 46 | trimAll "-.") .name }}
{{- $configurations := include "training-platform.configurationNames" . | fromYaml }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ $settings.namespace | quote }}
  {{- include "training-platform.hookMetadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  {{- include "training-platform.hookMetadata" . | nindent 2 }}
rules:
  {{- range $kind, $names := $configurations }}
  - apiGroups: [admissionregistration.k8s.io]
    resources: [{{ lower $kind }}s]
    verbs: [delete]
    resourceNames:
      {{- toYaml $names | nindent 6 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  {{- include "training-platform.hookMetadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $settings.namespace | quote }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ $settings.namespace | quote }}
  {{- include "training-platform.hookMetadata" (merge (dict "weight" 1) (pick . "root" "phase")) | nindent 2 }}
spec:
  backoffLimit: 6  # Argo CD creates all delete hooks at once, so the first pod may start before its role is bound
  activeDeadlineSeconds: 600
  template:
    spec:
      serviceAccountName: {{ $name }}
      restartPolicy: Never
      {{- with $settings.imagePullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ toJson . }}
        {{- end }}
      {{- end }}
      {{- with $settings.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: kubectl
          image: {{ toJson $settings.image }}
          command: [kubectl]
          args:
            - delete
            - --ignore-not-found
            - --wait=false  # waiting would need the right to watch
            {{- range $kind, $names := $configurations }}
            {{- range $names }}
            - {{ lower $kind }}/{{ . }}
            {{- end }}
            {{- end }}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
{{- end }}
