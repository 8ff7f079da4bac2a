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
          image: registry.example.com/crm/churn:2.3.0
          command:
            - python
            - fit.py
            - --loaders
            - {{ .Values.loaders | quote }}
          resources:
            limits: {cpu: "8", memory: 32Gi}
