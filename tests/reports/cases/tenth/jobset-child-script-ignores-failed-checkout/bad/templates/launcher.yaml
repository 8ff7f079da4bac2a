apiVersion: v1
kind: ConfigMap
metadata:
  name: bridge-launch
data:
  launcher.sh: |
    {{- .Files.Get "launcher.sh" | nindent 4 }}
