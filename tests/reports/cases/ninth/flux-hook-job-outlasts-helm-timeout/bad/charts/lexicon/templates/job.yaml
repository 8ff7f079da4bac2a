apiVersion: batch/v1
kind: Job
metadata:
  name: lexicon-fit
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  activeDeadlineSeconds: 21600
  backoffLimit: 1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: registry.example.com/nlp/lexicon:{{ .Values.tag }}
          command: [python, fit.py, "--train-hours={{ .Values.trainHours }}"]
          resources:
            limits: {cpu: "8", memory: 32Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: shm, mountPath: /dev/shm}
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 8Gi}
