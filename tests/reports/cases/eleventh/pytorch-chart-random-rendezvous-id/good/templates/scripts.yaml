apiVersion: v1
kind: ConfigMap
metadata:
  name: gpt-scripts
  namespace: llm
data:
  train.sh: |
    {{- .Files.Get "scripts/train.sh" | nindent 4 }}
