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
          image: registry.example.com/rl/policy:1.0.0
          command: [python, /code/fit.py, "--steps={{ .Values.steps }}"]
          resources:
            limits: {cpu: "8", memory: 32Gi}
          volumeMounts:
            - {name: code, mountPath: /code}
      volumes:
        - name: code
          configMap:
            name: {{ .Release.Name }}
