apiVersion: apps/v1
kind: Deployment
metadata:
  name: spam
spec:
  replicas: 1
  selector:
    matchLabels: {app: spam}
  template:
    metadata:
      labels: {app: spam}
    spec:
      initContainers:
        - name: wait-for-model
          image: busybox:1.36
          command: [sh, -c, "until test -f /models/{{ .Values.tag }}.bin; do sleep 10; done"]
          volumeMounts:
            - {name: models, mountPath: /models}
      containers:
        - name: main
          image: registry.example.com/mail/spam:{{ .Values.tag }}
          command: [python, serve.py, "--model=/models/{{ .Values.tag }}.bin"]
          resources:
            limits: {cpu: "8", memory: 32Gi}
          volumeMounts:
            - {name: models, mountPath: /models}
      volumes:
        - name: models
          persistentVolumeClaim: {claimName: models}
