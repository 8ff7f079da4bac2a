apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: {{ .Values.image }}
          command: [python, fit.py]
          env:
            - name: TRACKER_HOST
              value: {{ .Values.tracker.host }}
            - name: TRACKER_PORT
              value: {{ .Values.tracker.port }}
          resources:
            limits: {cpu: "8", memory: 32Gi}
