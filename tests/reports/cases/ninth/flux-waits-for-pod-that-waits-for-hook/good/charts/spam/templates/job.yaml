apiVersion: batch/v1
kind: Job
metadata:
  name: spam-fit
  annotations:
    helm.sh/hook: post-install,post-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  activeDeadlineSeconds: 1800
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/mail/spam:{{ .Values.tag }}
          command: [python, fit.py, "--out=/models/{{ .Values.tag }}.bin"]
          resources:
            limits: {cpu: "8", memory: 32Gi}
          volumeMounts:
            - {name: models, mountPath: /models}
      volumes:
        - name: models
          persistentVolumeClaim: {claimName: models}
