apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-fit
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: {{ .Values.image }}
          command: [python, fit.py, "--epochs={{ .Values.epochs }}"]
          {{- if .Values.tracking.secretName }}
          envFrom:
            - secretRef:
                name: {{ .Values.tracking.secretName }}
          {{- end }}
          resources:
            limits: {cpu: "8", memory: 32Gi}
