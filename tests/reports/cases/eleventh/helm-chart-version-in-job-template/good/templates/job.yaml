apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-{{ .Values.tag | replace "." "-" }}
  namespace: {{ .Release.Namespace }}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/search/embedder:{{ .Values.tag }}
          command: [python, fit.py]
          resources:
            limits: {cpu: "8", memory: 32Gi}
