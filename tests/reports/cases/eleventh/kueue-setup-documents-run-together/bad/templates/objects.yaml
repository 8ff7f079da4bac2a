apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-objects
  namespace: {{ .Release.Namespace }}
data:
  objects.yaml: |
{{- with .Values.flavor }}
    apiVersion: kueue.x-k8s.io/v1beta1
    kind: ResourceFlavor
    metadata:
      name: {{ .name }}
    spec:
      nodeLabels: {{ toJson .nodeLabels }}
{{- end }}
    apiVersion: kueue.x-k8s.io/v1beta1
    kind: ClusterQueue
    metadata:
      name: {{ .Values.queue }}
    spec:
      namespaceSelector: {}
      resourceGroups:
        - coveredResources: [cpu, memory, nvidia.com/gpu]
          flavors:
            - name: {{ .Values.flavor.name }}
              resources:
                - {name: cpu, nominalQuota: 192}
                - {name: memory, nominalQuota: 768Gi}
                - {name: nvidia.com/gpu, nominalQuota: {{ .Values.gpus }}}
