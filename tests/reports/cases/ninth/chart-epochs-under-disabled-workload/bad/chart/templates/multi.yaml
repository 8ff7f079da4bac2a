{{- if .Values.multiNode.enabled }}
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: ddp-multi
spec:
  runtimeRef: {name: torch-ddp}
  trainer:
    numNodes: {{ .Values.multiNode.nodes }}
    command: [torchrun, ddp.py]
    {{- with .Values.multiNode.epochs }}
    env:
      - {name: EPOCHS, value: {{ quote . }}}
    {{- end }}
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 1
{{- end }}
