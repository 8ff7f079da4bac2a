apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-train
  namespace: ml
spec:
  backoffLimit: 2
  template:
    spec:
      enableServiceLinks: false
  {{- with .Values.tolerations }}
  tolerations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
      restartPolicy: Never
      containers:
        - name: train
          image: {{ .Values.image }}
          command: [python, train.py]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
